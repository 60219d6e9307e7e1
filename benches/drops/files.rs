//! Any game's tables that have no parameters and no pity, rolled in turn.

use loot_table::{Table, Tables};

use crate::contest::{Group, Series};
use crate::peer::{Arguments, Reader};
use crate::race::Generator;
use crate::shapes::{LOADED, by_handle};

pub fn races<G: Generator>(mut series: Series<'_, G>, paths: &[String]) {
    for path in paths {
        match Tables::load(path) {
            Ok(tables) => race(&mut series, path, &tables),
            Err(error) => println!("\n{path} is left out:\n{error}"),
        }
    }
    series.finish();
}

fn race<G: Generator>(series: &mut Series<'_, G>, path: &str, tables: &Tables) {
    let mut reader = Reader::open(path, &[]);
    let (mut handles, mut nodes) = (Vec::<Table<'_>>::new(), Vec::new());
    for table in tables.iter().filter(|table| table.params().count() == 0 && !table.has_pity()) {
        match reader.table(table.name(), Arguments::new()) {
            Some(node) => {
                handles.push(table);
                nodes.push(node);
            }
            None => println!("{path}: `{}` is left out: the peer cannot read it", table.name()),
        }
    }
    if handles.is_empty() {
        return println!("\n{path} is left out: it has no table to race");
    }
    let subject = format!("{path}, {} of {} tables in turn", handles.len(), tables.iter().len());
    let (mut nodes, mut handles) = (nodes.iter().cycle(), handles.iter().cycle());
    let group = Group::beside(|rng| reader.tree.worth(*nodes.next().unwrap(), rng))
        .enter(LOADED, |rng| by_handle(handles.next().unwrap(), rng));
    series.race(&subject, group, None);
}
