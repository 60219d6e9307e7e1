//! Which data files of a folder are plainly something else.
//!
//! Every other one goes to its reader, so a file that is broken, empty or nearly ours is an error.

use std::path::Path;

use loot_compiler::Report;

use crate::cells::Sheet;
use crate::file::{File, Format};
use crate::{json, sheet, text, workbook};

impl File {
    /// Whether it is plainly not meant to hold tables.
    pub(crate) fn is_foreign(&self) -> bool {
        let has_no_header = |sheet: &Sheet<'_>| !sheet::is_ours(sheet);
        // Keys and headings are ASCII, so they show in a file of any code page.
        let text = || text::lossy(&self.bytes).0;
        let extension = Path::new(&self.name).extension().unwrap_or_default();
        match self.format {
            // Most of these are notes, of any length.
            Format::Sheet if extension.eq_ignore_ascii_case("txt") => {
                !self.bytes.starts_with(text::LFS_POINTER)
                    && has_no_header(&Sheet::text(&text(), 0))
            }
            _ if text::missing_content(&self.bytes).is_some() => false,
            Format::Loot => false,
            Format::Json => json::is_foreign(&text()),
            Format::Sheet => {
                let text = text();
                // Without a line end, it may have been cut off inside our header.
                let is_whole = text.contains(['\r', '\n']) && !text.contains('\0');
                is_whole && has_no_header(&Sheet::text(&text, 0))
            }
            Format::Workbook => workbook::tabs(&self.bytes, 0, &mut Report::default())
                .is_ok_and(|tabs| tabs.iter().all(has_no_header)),
        }
    }
}
