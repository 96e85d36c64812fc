//! A peer that runs as a program of its own, and talks in lines of JSON.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub struct Program {
    name: &'static str,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Program {
    pub fn start(name: &'static str, command: &mut Command) -> Result<Self> {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.spawn().with_context(|| format!("cannot start {name}"))?;
        let answers = BufReader::new(child.stdout.take().with_context(|| format!("{name} has no output"))?);
        Ok(Self { name, child, answers })
    }

    /// The script in the folder of this name.
    pub fn in_python(name: &'static str) -> Result<Self> {
        Self::start(name, Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/run-python")).arg(name))
    }

    pub fn say(&mut self, line: &Value) -> Result<()> {
        let input = self.child.stdin.as_mut().with_context(|| format!("{} has no input", self.name))?;
        input.write_all(format!("{line}\n").as_bytes()).with_context(|| format!("{} has stopped", self.name))
    }

    /// Says a line, and waits for the one that answers it.
    pub fn ask(&mut self, line: &Value) -> Result<String> {
        self.say(line)?;
        let mut answer = String::new();
        ensure!(self.answers.read_line(&mut answer)? > 0, "{} has stopped", self.name);
        Ok(answer)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it. Any failure has been reported by a question.
        self.child.wait().ok();
    }
}
