//! A level's file, with all the flags that say how it is baked.

use std::path::PathBuf;

use clap::Args;
use waymesh::{Baker, Error, ErrorKind, Level};

use super::{BakeFlags, PartFlags};
use crate::console;
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub(crate) struct LevelFlags {
    /// An OBJ, glTF, GLB, STL, PLY or Quake .map file
    #[arg(value_name = "LEVEL")]
    pub file: PathBuf,
    #[command(flatten)]
    parts: PartFlags,
    /// Make the objects, nodes or materials of this name block without being walkable. Repeatable
    #[arg(long, value_name = "NAME")]
    block: Vec<String>,
    #[command(flatten)]
    settings: BakeFlags,
}

impl LevelFlags {
    /// Prints at once any advice that may save the user a long wait.
    pub(crate) fn open(&self) -> Outcome<(Level, Baker)> {
        let mut level = self.parts.open(&self.file)?;
        self.block.iter().try_for_each(|name| level.block(name)).map_err(|error| self.blame(error))?;
        let baker = self.settings.baker(&level);
        baker.advice(&level).iter().for_each(console::warning);
        Ok((level, baker))
    }

    pub(crate) fn rules_out_voxels(&self) -> bool {
        self.settings.rules_out_voxels()
    }

    /// For an error from baking the level.
    pub(crate) fn blame(&self, error: Error) -> Failure {
        let (is_too_large, failure) = (error.kind() == ErrorKind::TooLarge, Failure::about(&self.file, error));
        if is_too_large { failure.with_hint("see --cell, --tile-size, --max-cells and --skip") } else { failure }
    }
}
