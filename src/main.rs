fn main() -> std::process::ExitCode {
    loop_harness::cli::main(std::env::args_os().collect())
}
