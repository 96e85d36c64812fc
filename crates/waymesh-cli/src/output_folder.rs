//! A folder that a command fills with pictures and JSON files.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use waymesh::Picture;

use crate::failure::{Failure, Outcome};
use crate::output_file::{self, Content};

#[derive(Args)]
pub(crate) struct FolderFlags {
    /// The folder to write into. It is made if it is missing
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Write the pictures as SVG instead of PNG
    #[arg(long)]
    svg: bool,
}

pub(crate) struct Folder<'a> {
    flags: &'a FolderFlags,
    input: &'a Path,
    /// What has been written.
    pub files: Vec<String>,
}

impl FolderFlags {
    pub(crate) fn create<'a>(&'a self, input: &'a Path) -> Outcome<Folder<'a>> {
        make(&self.output).map(|()| Folder { flags: self, input, files: Vec::new() })
    }
}

pub(crate) fn make(folder: &Path) -> Outcome {
    fs::create_dir_all(folder)
        .map_err(|cause| Failure::in_file(folder, format_args!("cannot make the folder: {cause}")))
}

impl Folder<'_> {
    pub(crate) fn picture(&mut self, name: &str, picture: &Picture) -> Outcome {
        Ok(picture.save(self.claim(name, if self.flags.svg { "svg" } else { "png" })?)?)
    }

    pub(crate) fn json(&mut self, name: &str, value: &impl Serialize) -> Outcome {
        let file = self.claim(name, "json")?;
        let line = serde_json::to_string(value).map_err(|cause| Failure::in_file(&file, cause))? + "\n";
        Ok(waymesh::write_file(file, line.as_bytes())?)
    }

    fn claim(&mut self, name: &str, ending: &str) -> Outcome<PathBuf> {
        let file = self.flags.output.join(format!("{name}.{ending}"));
        self.files.push(file.display().to_string());
        output_file::check(&file, Content::Other, &[self.input]).map(|()| file)
    }
}
