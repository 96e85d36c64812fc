//! The flags that pick parts of a level by name, and the opening of a file with them applied.

use std::path::{Path, PathBuf};

use clap::Args;
use waymesh::{Level, LevelOrMesh, ReadOptions};

use super::values;
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub(crate) struct SkipFlag {
    /// Leave out the objects, nodes or materials of this name. Repeatable
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,
    /// In a Quake map, keep the brushes with this class, target name, texture, group or layer. * is any text. Repeatable
    #[arg(long, value_name = "PATTERN")]
    solid: Vec<String>,
    /// In a Quake map, leave out the brushes with such a name on every face, unless --solid keeps them. Repeatable
    #[arg(long, value_name = "PATTERN")]
    passable: Vec<String>,
    /// Let a glTF file reach buffers in this folder too. Repeatable
    #[arg(long, value_name = "FOLDER")]
    allow_folder: Vec<PathBuf>,
}

impl SkipFlag {
    pub(crate) fn open(&self, file: &Path) -> Outcome<LevelOrMesh> {
        let mut content = LevelOrMesh::open_with(file, &self.read_options())?;
        match &mut content {
            LevelOrMesh::Level(level) => self.apply(level).map_err(|error| Failure::about(file, error))?,
            LevelOrMesh::Mesh(_) if self.skip.is_empty() => {}
            LevelOrMesh::Mesh(_) => {
                return Err(Failure::in_file(file, "a mesh has no named parts; use --skip when you make it"));
            }
        }
        Ok(content)
    }

    fn read_options(&self) -> ReadOptions {
        let options = self.solid.iter().fold(ReadOptions::new(), ReadOptions::with_solid);
        let options = self.allow_folder.iter().fold(options, ReadOptions::with_allowed_folder);
        self.passable.iter().fold(options, ReadOptions::with_passable)
    }

    fn apply(&self, level: &mut Level) -> waymesh::Result<()> {
        self.skip.iter().try_for_each(|name| level.skip(name))
    }
}

#[derive(Args)]
pub(crate) struct PartFlags {
    #[command(flatten)]
    skip: SkipFlag,
    /// Give the objects, nodes or materials of this name an area id from 0 to 255. Repeatable
    #[arg(long, value_name = "NAME=ID", value_parser = values::named_area)]
    area: Vec<(String, u8)>,
}

impl PartFlags {
    pub(crate) fn is_empty(&self) -> bool {
        self.skip.skip.is_empty() && self.skip.read_options() == ReadOptions::new() && self.area.is_empty()
    }

    pub(crate) fn open(&self, file: &Path) -> Outcome<Level> {
        let mut level = Level::open_with(file, &self.skip.read_options())?;
        self.apply(&mut level).map_err(|error| Failure::about(file, error))?;
        Ok(level)
    }

    fn apply(&self, level: &mut Level) -> waymesh::Result<()> {
        self.area.iter().try_for_each(|(name, id)| level.set_area(name, *id))?;
        self.skip.apply(level)
    }
}
