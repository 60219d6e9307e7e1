//! Fits a page of `docs/` to rustdoc. The pages are written for a git host, where a link names a file.

use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

/// The page `name` of the folder `docs`, with its links led to the modules of `loot_table::guide`.
pub(crate) fn page(docs: &Path, name: &str) -> io::Result<String> {
    let text = fs::read_to_string(docs.join(name))?;
    let mut pieces = text.split("](");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (target, rest) = piece.split_at(piece.find(')').unwrap_or(0));
        if let (true, Some(opening)) = (target.starts_with("../"), page.rfind('[')) {
            // rustdoc has no such file, so only the link's text stays.
            page.remove(opening);
            page.push_str(&rest[1..]);
        } else {
            page.extend(["](", &in_rustdoc(docs, target)?, rest]);
        }
    }
    Ok(page)
}

fn in_rustdoc(docs: &Path, target: &str) -> io::Result<String> {
    Ok(if target.contains("://") {
        target.to_owned()
    } else if let Some((page, anchor)) = target.split_once(".md") {
        format!("crate::guide::{}{anchor}", page.replace('-', "_"))
    } else if target.ends_with(".png") {
        // rustdoc copies no pictures, so the link holds the bytes.
        let mut url = String::from("data:image/png,");
        for byte in fs::read(docs.join(target))? {
            write!(url, "%{byte:02x}").map_err(io::Error::other)?;
        }
        url
    } else {
        target.to_owned()
    })
}

#[test]
fn links_lead_to_modules_and_pictures_are_embedded() {
    let docs = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs"));
    let link = |target| in_rustdoc(docs, target).unwrap();
    assert_eq!(link("data-files.md#json"), "crate::guide::data_files#json");
    assert_eq!(link("#json"), "#json");
    assert!(link("workbench.png").starts_with("data:image/png,%89%50%4e%47"));

    let page = page(docs, "data-files.md").unwrap();
    assert!(page.contains("](crate::guide::language)"));
    assert!(page.contains(" `schema/loot.schema.json`") && !page.contains("](../"));
}
