fn main() -> std::process::ExitCode {
    loop_harness::cli::main(std::env::args_os().collect())
}

/// The diagrams' layout needs these. Taking them from the system would load its maths library at
/// every start, which costs a hook 0.1 ms.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod maths {
    // SAFETY: each has the name, the signature and the meaning that C gives it.
    #[unsafe(no_mangle)]
    extern "C" fn atan2f(y: f32, x: f32) -> f32 {
        libm::atan2f(y, x)
    }

    #[unsafe(no_mangle)]
    extern "C" fn cosf(x: f32) -> f32 {
        libm::cosf(x)
    }

    #[unsafe(no_mangle)]
    extern "C" fn hypotf(x: f32, y: f32) -> f32 {
        libm::hypotf(x, y)
    }

    #[unsafe(no_mangle)]
    extern "C" fn logf(x: f32) -> f32 {
        libm::logf(x)
    }

    #[unsafe(no_mangle)]
    extern "C" fn sincosf(
        x: f32,
        sin: &mut std::mem::MaybeUninit<f32>,
        cos: &mut std::mem::MaybeUninit<f32>,
    ) {
        let (sine, cosine) = libm::sincosf(x);
        sin.write(sine);
        cos.write(cosine);
    }
}
