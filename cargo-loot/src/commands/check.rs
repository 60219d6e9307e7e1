use crate::cli::Check;
use crate::library::Library;
use crate::output::{Done, Output, counted};

pub fn run(check: &Check, out: &mut Output) -> Done {
    let library = Library::open(&check.paths, out)?;
    let sets = library.sets();
    sets.iter().for_each(|set| set.report(true, out));
    let mut files: Vec<_> =
        sets.iter().flat_map(|set| set.included().chain([set.path.as_path()])).collect();
    files.sort_unstable();
    files.dedup();
    let (tables, files) = (counted(library.tables().len(), "table"), counted(files.len(), "file"));
    let (errors, warnings) = (counted(out.errors(), "error"), counted(out.warnings(), "warning"));
    out.line(format_args!("checked {tables} in {files}: {errors}, {warnings}"))
}
