//! Prints help, or what is wrong with a command line. clap speaks only English, so in Korean its
//! headings are replaced and its errors are worded again from their parts.

use super::{help, open_project, ui::Ui};
use crate::{
    base::Error,
    messages::{self as msg, Lang},
};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use std::{ffi::OsString, io::Write, num::ParseIntError, path::Path};

const CLAPS_WORDS: [msg::Message; 9] = [
    msg::clap_usage,
    msg::clap_options,
    msg::clap_arguments,
    msg::clap_commands,
    msg::clap_help_command,
    msg::clap_help_flag,
    msg::clap_version_flag,
    msg::clap_default,
    msg::clap_possible_values,
];

/// `first` is what the parser without examples made of `args`.
pub fn explain(args: &[OsString], first: &clap::Error) {
    // Only for its language: without a project, that of the environment stands.
    let _ = open_project(directory_in(args));
    let again = help::with_examples().try_get_matches_from(args).err();
    let error = again.as_ref().unwrap_or(first);
    // A closed pipe is no one's loss.
    let _ = match (msg::language(), error.kind()) {
        (Lang::En, _) | (_, ErrorKind::DisplayVersion) => error.print(),
        (_, ErrorKind::DisplayHelp) => anstream::stdout().write_all(translated(error).as_bytes()),
        (_, ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand) => {
            anstream::stderr().write_all(translated(error).as_bytes())
        }
        _ => {
            Ui { json: false }.explain(&reworded(error));
            Ok(())
        }
    };
}

fn directory_in(args: &[OsString]) -> Option<&Path> {
    args.windows(2).find(|pair| pair[0] == "-C").map(|pair| Path::new(&pair[1]))
}

fn translated(help: &clap::Error) -> String {
    let mut text = help.render().ansi().to_string();
    for words in CLAPS_WORDS {
        text = text.replace(msg::in_language(Lang::En, words), words());
    }
    text
}

fn reworded(error: &clap::Error) -> Error {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument = part(ContextKind::InvalidArg).unwrap_or_default();
    let message = match error.kind() {
        ErrorKind::UnknownArgument => msg::unknown_argument(argument),
        ErrorKind::InvalidSubcommand => {
            msg::unknown_command(part(ContextKind::InvalidSubcommand).unwrap_or_default())
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            match part(ContextKind::InvalidValue) {
                Some(value) => msg::invalid_value(value, argument),
                None => msg::missing_value(argument),
            }
        }
        ErrorKind::MissingRequiredArgument => msg::missing_arguments(argument),
        ErrorKind::TooManyValues | ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues => {
            msg::wrong_number_of_values(argument)
        }
        ErrorKind::ArgumentConflict => {
            msg::conflicting_arguments(argument, part(ContextKind::PriorArg).unwrap_or_default())
        }
        _ => msg::bad_arguments().to_owned(),
    };
    let meant =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    Error::usage(message)
        .hints(what_is_expected(error))
        .hints(part(ContextKind::ValidValue).map(msg::use_one_of))
        .hints(
            meant.into_iter().filter_map(|kind| likeliest(error.get(kind)?)).map(msg::did_you_mean),
        )
        .hint(msg::see_help())
}

/// clap lists its guesses with the best one last.
fn likeliest(guesses: &ContextValue) -> Option<&String> {
    match guesses {
        ContextValue::String(guess) => Some(guess),
        ContextValue::Strings(guesses) => guesses.last(),
        _ => None,
    }
}

/// Our own parsers say it in the reader's language. Those of numbers and dates do not.
fn what_is_expected(error: &clap::Error) -> Option<String> {
    Some(match std::error::Error::source(error)? {
        cause if cause.is::<ParseIntError>() => msg::expected_number().to_owned(),
        cause if cause.is::<jiff::Error>() => msg::expected_date().to_owned(),
        cause => cause.to_string(),
    })
}
