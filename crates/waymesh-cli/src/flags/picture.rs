//! The flags of every command that draws.

use std::path::{Path, PathBuf};

use clap::Args;
use waymesh::{Level, Picture};

use super::values;
use crate::failure::{Failure, Outcome};
use crate::output_file::{self, Content};

#[derive(Args)]
pub(crate) struct PictureFlags {
    /// Draw this level under the mesh
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    view: ViewFlags,
}

#[derive(Args)]
pub(crate) struct ViewFlags {
    /// Draw only what is between two heights, such as one storey
    #[arg(long, value_name = "LOW:HIGH", value_parser = values::range, allow_hyphen_values = true)]
    heights: Option<[f64; 2]>,
    #[arg(help = "The picture's longer side [default: 1200]")]
    #[arg(long, value_name = "PIXELS", allow_hyphen_values = true)]
    size: Option<u32>,
}

impl PictureFlags {
    pub(crate) fn is_empty(&self) -> bool {
        self.level.is_none() && self.view.size.is_none() && self.view.heights.is_none()
    }

    /// As [`output_file::check`], for a picture.
    pub(crate) fn check_output(&self, output: &Path, inputs: &[&Path]) -> Outcome {
        if !matches!(output_file::ending(output).as_str(), "png" | "svg") {
            return Err(Failure::Usage(format!("{} must end in .png or .svg", output.display())));
        }
        let inputs: Vec<&Path> = inputs.iter().copied().chain(self.level.as_deref()).collect();
        output_file::check(output, Content::Other, &inputs)
    }

    /// The same for a picture that need not be asked for.
    pub(crate) fn check_for(&self, output: Option<&Path>, inputs: &[&Path]) -> Outcome {
        match output {
            Some(file) => self.check_output(file, inputs),
            None if self.is_empty() => Ok(()),
            None => Err(Failure::Usage("--level and --size are for a picture; add --picture FILE".into())),
        }
    }

    pub(crate) fn apply(&self, mut picture: Picture) -> Outcome<Picture> {
        if let Some(file) = &self.level {
            picture = picture.with_level(&Level::open(file)?);
        }
        Ok(self.view.apply(picture))
    }
}

impl ViewFlags {
    pub(crate) fn apply(&self, picture: Picture) -> Picture {
        self.resize(self.heights.iter().fold(picture, |picture, &[low, high]| picture.with_heights(low, high)))
    }

    pub(crate) fn resize(&self, picture: Picture) -> Picture {
        self.size.into_iter().fold(picture, Picture::with_size)
    }
}
