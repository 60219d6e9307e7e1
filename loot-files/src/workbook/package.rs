//! The archive around a workbook. calamine trusts its sizes, so they are checked here first.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use loot_compiler::printable;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::limits;

/// A tab is one part, and its comments or pictures are a few more.
const MOST_PARTS: usize = 8 * limits::TABS;
/// The memory that calamine may take for the formats of cells, and about what one of them takes.
const STYLES_BYTES: usize = 100 << 20;
const STYLE_BYTES: usize = 400;
/// How far into its part the list of tabs is looked for.
const TAB_LIST_BYTES: u64 = 256 * limits::TABS as u64;

#[derive(Default)]
pub(super) struct Package {
    /// Whether a script wrote it, with a 0 for the value of each formula.
    pub(super) awaits_calculation: bool,
    /// The last cell that an array formula fills, by its first, on any tab.
    pub(super) arrays: HashMap<Place, Place>,
}

/// A row and a column, from 0.
pub(super) type Place = (u32, u32);

pub(super) fn damaged(cause: impl Display) -> String {
    let cause: String = cause.to_string().chars().take(120).collect();
    format!(
        "this workbook is damaged or cut short ({}): save it again as `.xlsx`",
        printable(&cause)
    )
}

/// Unpacks every part once. The error is a message.
pub(super) fn inspect(bytes: &[u8]) -> Result<Package, String> {
    if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        return Err("this workbook has a password, or is an `.xls` file: save it as `.xlsx`, with no password".into());
    }
    if !bytes.starts_with(b"PK") {
        return Err("this is not a workbook, though its name ends in `.xlsx`: save it as `.xlsx`, or correct the name".into());
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if ["content.xml", "xl/workbook.bin"].iter().any(|part| archive.index_for_name(part).is_some())
    {
        return Err("this is an `.ods` or `.xlsb` file, though its name ends in `.xlsx`: save it as `.xlsx`".into());
    }
    let too_large = || {
        format!(
            "this workbook unpacks to more than the limit of {} MiB: split it",
            limits::FILE_BYTES >> 20
        )
    };
    if archive.len() > MOST_PARTS {
        return Err("this workbook has too many tabs, charts and pictures: split it".into());
    }
    let mut package = Package::default();
    let (mut bytes_left, mut part) = (limits::FILE_BYTES as u64, Vec::new());
    for index in 0..archive.len() {
        let packed = archive.by_index(index).map_err(damaged)?;
        let name = packed.name().map_err(damaged)?.to_ascii_lowercase();
        let size = packed.size();
        bytes_left = bytes_left.checked_sub(size).ok_or_else(too_large)?;
        part.clear();
        if packed.take(size + 1).read_to_end(&mut part).map_err(damaged)? as u64 > size {
            return Err(damaged("a part is larger than it states"));
        }
        if name.ends_with("styles.xml") && styles_bytes(&part) > STYLES_BYTES {
            return Err(
                "this workbook has too many cell formats: copy its tabs to a fresh one".into()
            );
        }
        if is_tab_list(&name) {
            let setting = |name| find_tag(&part[..], |tag| attribute(tag, "calcPr", name));
            package.awaits_calculation |=
                matches!(setting("fullCalcOnLoad").as_deref(), Some("1" | "true"))
                    || matches!(setting("calcOnSave").as_deref(), Some("0" | "false"));
        } else if std::str::from_utf8(&part).is_ok_and(|xml| xml.contains("array")) {
            find_tag(&part[..], |tag| {
                let range = attribute(tag, "f", "t").filter(|kind| kind == "array");
                let range = range.and_then(|_| attribute(tag, "f", "ref"))?;
                let (first, last) = range.split_once(':')?;
                let (last, known) =
                    (place(last)?, package.arrays.entry(place(first)?).or_default());
                *known = (known.0.max(last.0), known.1.max(last.1));
                None::<()>
            });
        }
    }
    Ok(package)
}

/// The place of a cell like `C4`.
fn place(cell: &str) -> Option<Place> {
    let (letters, row) = cell.split_at(cell.find(|c: char| !c.is_ascii_uppercase())?);
    let push =
        |column: u32, letter: u8| column.checked_mul(26)?.checked_add((letter - b'@').into());
    Some((
        row.parse::<u32>().ok()?.checked_sub(1)?,
        letters.bytes().try_fold(0, push)?.checked_sub(1)?,
    ))
}

/// What a workbook counts for in the limit on a game's files. One that is refused anyway counts
/// as it is, so that it gets its own message.
pub(crate) fn size(bytes: &[u8]) -> usize {
    let unpacked = ZipArchive::new(Cursor::new(bytes)).ok().and_then(|mut archive| {
        (0..archive.len().min(MOST_PARTS))
            .try_fold(0u64, |sum, index| sum.checked_add(archive.by_index_raw(index).ok()?.size()))
    });
    unpacked
        .filter(|&size| size <= limits::FILE_BYTES as u64)
        .map_or(0, |size| size as usize)
        .max(bytes.len())
}

/// Each format gets its own copy of a font's name and of a format code, however long.
fn styles_bytes(part: &[u8]) -> usize {
    let (mut styles, mut longest) = (0usize, 0);
    find_tag(part, |tag| {
        match tag.local_name().as_ref() {
            "xf" | "font" | "fill" | "border" => styles += 1,
            "styleSheet" => {}
            _ => longest = longest.max(tag.len()),
        }
        None::<()>
    });
    styles.saturating_mul(STYLE_BYTES + 2 * longest)
}

/// The name of the tab at `index`, found without reading the workbook's cells.
pub(crate) fn tab_name(bytes: &[u8], index: usize) -> Option<String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let at = archive.file_names().position(|name| name.is_ok_and(|name| is_tab_list(&name)))?;
    let mut indices = 0..;
    find_tag(archive.by_index(at).ok()?.take(TAB_LIST_BYTES), |tag| {
        attribute(tag, "sheet", "name").filter(|_| indices.next() == Some(index))
    })
}

fn is_tab_list(part: &str) -> bool {
    let name = part.rsplit(['/', '\\']).next().unwrap_or(part).to_ascii_lowercase();
    name.starts_with("workbook") && name.ends_with(".xml")
}

/// The first answer of `look`, which is shown the tags in turn.
fn find_tag<T>(xml: impl Read, mut look: impl FnMut(&BytesStart<'_>) -> Option<T>) -> Option<T> {
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(xml)), Vec::new());
    // As lenient as calamine, so that it sees no more than is seen here.
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                if let Some(found) = look(&tag) {
                    return Some(found);
                }
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart<'_>, element: &str, name: &str) -> Option<String> {
    if tag.local_name().as_ref() != element {
        return None;
    }
    Some(quick_xml::escape::unescape(&tag.try_get_attribute(name).ok()??.value).ok()?.into())
}

/// A workbook's bytes, which can be read only so often: many tabs could name one large part.
pub(super) struct Metered<'a> {
    bytes: Cursor<&'a [u8]>,
    left: usize,
}

impl<'a> Metered<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        // A tab is read three times, and the list of parts once or twice.
        Self { bytes: Cursor::new(bytes), left: 8 * bytes.len() }
    }
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.left =
            self.left.checked_sub(read).ok_or_else(|| io::Error::other("its tabs overlap"))?;
        Ok(read)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
