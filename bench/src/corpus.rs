//! Reads the corpus: a folder of other people's levels and meshes, with reference answers. It is never timed.

use std::fs;
use std::ops::Neg;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::ours;
use crate::scenes::{Agent, Pair, Scene};

const LEVEL_TABLE: &str = "LEVELS.tsv";

pub struct Corpus {
    folder: PathBuf,
}

impl Corpus {
    pub fn open(folder: &Path) -> Result<Self> {
        ensure!(folder.join(LEVEL_TABLE).is_file(), "{} is not a corpus: it has no {LEVEL_TABLE}", folder.display());
        Ok(Self { folder: folder.to_owned() })
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    /// The names of the table's levels.
    pub fn level_names(&self) -> Result<Vec<String>> {
        let table = self.read(LEVEL_TABLE)?;
        Ok(table.lines().skip(1).filter_map(|line| Some(line.split_once('\t')?.0.to_owned())).collect())
    }

    /// A level of the table, with its agent. It is turned so that y is up.
    pub fn scene(&self, name: &str) -> Result<Scene> {
        let row = self.row(name)?;
        let [_, file, up @ ("y" | "z"), radius, height, climb, skip] =
            row.iter().map(String::as_str).collect::<Vec<_>>()[..]
        else {
            bail!("{LEVEL_TABLE}: {name} must have seven columns, and y or z up");
        };
        let number = |text: &str| text.parse().with_context(|| format!("{LEVEL_TABLE}: {text} is not a number"));
        let agent = Agent { radius: number(radius)?, height: number(height)?, climb: number(climb)?, ..Agent::DEMO };
        let mut soup = ours::read_level(&self.path(file), Some(skip).filter(|&skip| skip != "-"))?;
        if up == "z" {
            soup.vertices.iter_mut().for_each(|vertex| *vertex = z_up_to_y_up(*vertex));
        }
        Ok(Scene { soup, agent })
    }

    /// The reference pairs of a flat mesh, each with its shortest length.
    pub fn pairs_with_lengths(&self, name: &str) -> Result<Vec<(Pair, f64)>> {
        let file = format!("reference/{name}.pairs");
        let text = self.read(&file)?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#') && !line.trim().is_empty());
        lines.map(|(number, line)| parse_pair(line).with_context(|| format!("{file}:{number}"))).collect()
    }

    /// The reference pairs of a level that any sound bake joins, turned as the level is.
    pub fn joined_pairs(&self, name: &str) -> Result<Vec<Pair>> {
        // A level's file has 1 or 0 in the column where a flat mesh's has the length.
        let pairs = self.pairs_with_lengths(name)?;
        let turn = if self.row(name)?[2] == "z" { z_up_to_y_up } else { |point| point };
        let joined = pairs.into_iter().filter(|&(_, joined)| joined == 1.0);
        Ok(joined.map(|(Pair { from, to }, _)| Pair { from: turn(from), to: turn(to) }).collect())
    }

    fn row(&self, name: &str) -> Result<Vec<String>> {
        let table = self.read(LEVEL_TABLE)?;
        let mut rows = table.lines().map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
        rows.find(|row| row[0] == name && row.len() > 2).with_context(|| format!("{LEVEL_TABLE} has no level {name}"))
    }

    fn read(&self, file: &str) -> Result<String> {
        let path = self.path(file);
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    }
}

fn z_up_to_y_up<T: Neg<Output = T>>([x, y, z]: [T; 3]) -> [T; 3] {
    [x, z, -y]
}

/// A pair, and the number that follows it.
fn parse_pair(line: &str) -> Result<(Pair, f64)> {
    let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [from_x, from_y, from_z, to_x, to_y, to_z, answer, ..] = numbers[..] else {
        bail!("expected two points and an answer, but found {} numbers", numbers.len());
    };
    Ok((Pair { from: [from_x, from_y, from_z], to: [to_x, to_y, to_z] }, answer))
}
