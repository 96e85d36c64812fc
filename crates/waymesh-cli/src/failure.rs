//! Why a command stopped. The library's errors speak of settings; here they gain the flag to try.

use std::fmt::Display;
use std::path::Path;

use waymesh::{Error, ErrorKind, Unwalkable};

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// A file or a value cannot be used.
    Input(String),
    /// The flags do not go together.
    Usage(String),
    /// Whoever read standard output has seen enough, as `head` does.
    ReaderLeft,
}

impl Failure {
    pub(crate) fn in_file(file: &Path, problem: impl Display) -> Self {
        Self::Input(format!("{}: {problem}", file.display()))
    }

    /// For an error from work on a file's content. A wrong setting is not the file's fault.
    pub(crate) fn about(file: &Path, error: Error) -> Self {
        match error.kind() {
            ErrorKind::Setting(_) => error.into(),
            _ => error.in_file(file).into(),
        }
    }

    pub(crate) fn with_hint(self, hint: impl Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{message}\nhint: {hint}")),
            other => other,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let failure = Self::Input(error.to_string());
        match error.kind() {
            ErrorKind::Setting(name) => failure.with_hint(format_args!("change --{}", name.replace('_', "-"))),
            ErrorKind::NothingWalkable(cause) => failure.with_hint(flags_to_try(cause)),
            _ => failure,
        }
    }
}

fn flags_to_try(cause: Unwalkable) -> &'static str {
    match cause {
        Unwalkable::Empty => "use fewer --skip flags",
        Unwalkable::Winding => {
            "flip the faces in your editor, or if the level is upside down, negate --up, as in --up -y"
        }
        Unwalkable::UpDirection => "name that axis with --up, as in --up z",
        Unwalkable::Slope => "raise --slope",
        Unwalkable::Blocked => "use fewer --block flags",
        Unwalkable::Headroom => "lower --height",
        _ => "give --radius, --height and --climb in the level's unit, or lower --cell or --min-island-area",
    }
}
