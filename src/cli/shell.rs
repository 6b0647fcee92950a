//! What every subcommand shares: reading files, running jobs, and writing the result safely.

use super::args::Common;
use super::progress::Progress;
use crate::message::catalogue::Catalogue;
use crate::message::{Code, Message, Result, name_of};
use crate::model::ModelKind;
use crate::report::cautions::cautions;
use crate::schema::{Choices, Dataset, Preset};
use crate::table::archive::{self, Purpose};
use crate::table::{self, Table};
use rayon::prelude::*;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;

pub struct Shell {
    pub common: Common,
    pub words: Catalogue,
    pub progress: Progress,
}

fn unreadable(path: &Path) -> impl Fn(std::io::Error) -> Message {
    move |error| Code::CannotRead.in_file(&path.to_string_lossy()).with(error)
}

impl Shell {
    pub fn new(common: Common) -> Self {
        Self { words: Catalogue::new(&common.lang), common, progress: Progress::new() }
    }

    pub fn say(&self, line: &str) {
        self.progress.around(|| _ = writeln!(std::io::stderr(), "{line}"));
    }

    pub fn notify(&self, notices: &[Message]) {
        notices.iter().for_each(|notice| self.say(&self.worded("cli.note", notice)));
    }

    pub fn complain(&self, problem: &Message) {
        self.say(&self.worded("cli.error", problem));
    }

    /// The message, and the option that answers it where there is one.
    fn worded(&self, kind: &str, message: &Message) -> String {
        let hint = match message.code {
            Code::Quantity | Code::TargetGuessed | Code::TooManyClasses | Code::OneClass => " (--target)",
            Code::AmbiguousDate => " (--dates day-first | month-first)",
            Code::AmbiguousNumber => " (--decimal point | comma)",
            Code::Giveaway | Code::TestLacksColumn => " (--ignore)",
            Code::NotLearnedFrom => " (--role)",
            Code::Neutralised => " (--verbatim)",
            _ => "",
        };
        format!("{} {}{hint}", self.words.text(kind, &[]), self.words.message(message))
    }

    pub fn model_name(&self, kind: ModelKind) -> String {
        self.words.text(&format!("model.{}", name_of(&kind)), &[])
    }

    /// Reads an input, after making sure that the result will not replace it.
    pub fn bytes(&self, path: &Path, most: u64) -> Result<Vec<u8>> {
        let real = |path: &Path| path.canonicalize().ok();
        let mut inputs = [Some(path), self.common.recipe_file().map(|path| path.as_path())].into_iter().flatten();
        if let Some(output) = self.common.output.as_deref().filter(|output| output.is_file())
            && inputs.any(|input| real(input) == real(output))
        {
            return Err(Code::WouldOverwrite.in_file(&output.to_string_lossy()));
        }
        self.progress.stage(&path.to_string_lossy(), 0);
        let file = File::open(path).map_err(unreadable(path))?;
        let size = file.metadata().map_err(unreadable(path))?.len();
        if size > most {
            return Err(Code::FileTooLarge.in_file(&path.to_string_lossy()).with(most >> 20));
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable(path))?;
        Ok(bytes)
    }

    fn parse(&self, name: &str, bytes: &[u8]) -> Result<Table> {
        let table = Table::from_text(name, &table::decode(name, bytes, &self.common.lang)?)?;
        self.notify(&table.notices);
        Ok(table)
    }

    /// A table from a file, or the one for `purpose` from a zip.
    pub fn table(&self, path: &Path, purpose: Purpose) -> Result<Table> {
        let (name, bytes) = (path.to_string_lossy(), self.bytes(path, table::MAX_BYTES as u64)?);
        match archive::is_zip(&bytes).then(|| archive::extract(&name, &bytes, purpose, true)).transpose()?.flatten() {
            Some((name, bytes)) => self.parse(&name, &bytes),
            None => self.parse(&name, &bytes),
        }
    }

    /// The table at `path`, or else the one for `purpose` if `beside` is a zip that has it.
    pub fn optional_table(&self, path: Option<&Path>, purpose: Purpose, beside: &Path) -> Result<Option<Table>> {
        if let Some(path) = path {
            return self.table(path, purpose).map(Some);
        }
        if !beside.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            return Ok(None);
        }
        let found =
            archive::extract(&beside.to_string_lossy(), &self.bytes(beside, table::MAX_BYTES as u64)?, purpose, false)?;
        found.map(|(name, bytes)| self.parse(&name, &bytes)).transpose()
    }

    pub fn dataset(
        &self,
        train: &Table,
        test: Option<&Table>,
        choices: &Choices,
        preset: Preset,
    ) -> Result<Arc<Dataset>> {
        let mut notices = Vec::new();
        let data = Dataset::new(train, test, choices, preset, &mut notices)?.0;
        self.notify(&[notices, cautions(&data, &train.file)].concat());
        Ok(Arc::new(data))
    }

    /// The data set of a training file that has no test file beside it.
    pub fn training_set(&self, train: &Path, preset: Preset) -> Result<Arc<Dataset>> {
        self.dataset(&self.table(train, Purpose::Train)?, None, &self.common.choices(), preset)
    }

    /// Runs jobs on all threads, and returns their results in job order.
    pub fn jobs<T: Send>(&self, label: &str, count: usize, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        self.progress.stage(label, count);
        let results =
            (0..count).into_par_iter().with_max_len(1).map(&job).inspect(|_| self.progress.job_done()).collect();
        self.progress.stage(label, 0);
        results
    }

    /// JSON if that was asked for, and otherwise the text.
    pub fn either(&self, json: &serde_json::Value, text: &str) -> Vec<u8> {
        if self.common.json { format!("{json}\n") } else { format!("{}\n", text.trim_end()) }.into_bytes()
    }

    /// A file appears whole or not at all: it is written beside its place, and then renamed.
    pub fn deliver(&self, bytes: &[u8]) -> Result<()> {
        let path = self.common.output.as_deref();
        let written = match path {
            None => std::io::stdout().write_all(bytes).and_then(|()| std::io::stdout().flush()),
            // A device or a pipe cannot be renamed over.
            Some(path) if path.exists() && !path.is_file() => std::fs::write(path, bytes),
            Some(path) => {
                let path = path.canonicalize().unwrap_or(path.to_owned());
                let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
                tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft)).and_then(|mut draft| {
                    path.metadata().map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
                    draft.write_all(bytes)?;
                    draft.persist(&path).map(drop).map_err(|failure| failure.error)
                })
            }
        };
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Code::CannotWrite.in_file(&path.map_or("stdout".into(), Path::to_string_lossy)).with(error))
            }
            _ => Ok(()),
        }
    }
}
