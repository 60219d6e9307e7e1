//! A game as one data file, which has no `type Item` and no links.

use serde_json::{Map, Value, json};

use super::{PARAMS, guard, odds, pity, quantity, rolls};
use crate::reference::game::{Game, Gives, Kind, Row, Table, Target};

fn kind(table: &Table) -> &'static str {
    match table.kind {
        Kind::OneOf => "one_of",
        Kind::AllOf => "all_of",
    }
}

impl Game {
    pub fn json(&self) -> String {
        let mut tables = Map::new();
        for (index, named) in self.tables.iter().enumerate() {
            let mut table = json!({ "params": &PARAMS[..3 * usize::from(named.has_params)] });
            self.add_rows(&mut table, &named.table);
            tables.insert(format!("T{index}"), table);
        }
        json!({ "tables": tables }).to_string()
    }

    fn add_rows(&self, object: &mut Value, table: &Table) {
        let entry = |row: &Row| {
            let mut entry = json!({ "name": row.name });
            let parts = [
                ("weight", odds(row.odds)),
                ("if", guard(row)),
                ("quantity", quantity(row)),
                ("rolls", rolls(row)),
            ];
            for (key, text) in parts.into_iter().filter_map(|(key, text)| Some((key, text?))) {
                entry[key] = text.into();
            }
            if let Some(settings) = &row.pity {
                entry["pity"] = pity(settings).into();
            }
            match &row.gives {
                Gives::Table(Target::Inline(inner), _) => self.add_rows(&mut entry, inner),
                Gives::Table(Target::Named { index, more_luck }, _) => {
                    entry["table"] = format!("T{index}").into();
                    entry["args"] = self.args(*index, *more_luck).into();
                }
                _ => {}
            }
            entry
        };
        object[kind(table)] = table.rows.iter().map(entry).collect();
    }

    /// `None` if the game has an inline table, which a sheet cannot spell.
    pub fn sheet(&self) -> Option<String> {
        let mut text = String::from(
            "table,kind,params,name,weight,if,quantity,rolls,subtable,args,\
             pity_counter,pity_by,pity_steady,pity_reset_by,pity_from,pity_step\n",
        );
        for (index, named) in self.tables.iter().enumerate() {
            for row in &named.table.rows {
                let kind = kind(&named.table);
                let params = PARAMS[..3 * usize::from(named.has_params)].join(";");
                let mut cells = vec![format!("T{index}"), kind.into(), params, row.name.clone()];
                cells.extend(
                    [odds(row.odds), guard(row), quantity(row), rolls(row)]
                        .map(Option::unwrap_or_default),
                );
                cells.extend(match row.gives {
                    Gives::Table(Target::Inline(_), _) => return None,
                    Gives::Table(Target::Named { index, more_luck }, _) => {
                        [format!("T{index}"), self.args(index, more_luck).join(";")]
                    }
                    _ => Default::default(),
                });
                if let Some(pity) = &row.pity {
                    let (froms, steps): (Vec<_>, Vec<_>) = pity
                        .ramps
                        .iter()
                        .map(|ramp| (ramp.from.to_string(), format!("{}%", ramp.step_percent)))
                        .unzip();
                    let by = pity.by.map(|by| by.to_string()).unwrap_or_default();
                    let reset_by = pity.reset_by.clone().unwrap_or_default();
                    cells.extend([
                        pity.counter.clone(),
                        by,
                        pity.steady.to_string(),
                        reset_by,
                        froms.join(";"),
                        steps.join(";"),
                    ]);
                }
                text += &(cells.join(",") + "\n");
            }
        }
        Some(text)
    }
}
