//! A game in each of the forms that the product reads.

use serde_json::{Map, Value, json};

use super::game::{Game, Gives, Guard, Linear, Odds, Pity, Rolls, Row, Table, Target};

const PARAMS: [&str; 3] = ["luck: i32", "deep: bool", "biome: crate::Biome"];

fn linear(Linear(base, slope): Linear) -> String {
    if slope == 0 { base.to_string() } else { format!("({base} + {slope} * luck)") }
}

fn odds(odds: Odds) -> Option<String> {
    Some(match odds {
        Odds::Always => return None,
        Odds::Rest => "rest".into(),
        Odds::Weight(tenths) => format!("{}.{}", tenths / 10, tenths % 10),
        Odds::WeightOf(weight) => linear(weight),
        Odds::Chance(part, 100) => format!("{part}%"),
        Odds::Chance(part, whole) => format!("{part}/{whole}"),
        Odds::ChanceOf(part, whole) => format!("{}/{}", linear(part), linear(whole)),
    })
}

fn guard(row: &Row) -> Option<String> {
    Some(match row.guard? {
        Guard::Deep => "deep".into(),
        Guard::LuckAbove(bound) => format!("(luck > {bound})"),
        Guard::WetAndShallow => "(biome is Swamp | Ocean && !deep)".into(),
    })
}

fn quantity(row: &Row) -> Option<String> {
    let Gives::Item(Some((low, high))) = row.gives else { return None };
    Some(format!("{}..={}", linear(low), linear(high)))
}

fn rolls(row: &Row) -> Option<String> {
    let Gives::Table(_, Some(Rolls { low, high, unique })) = row.gives else { return None };
    Some(format!("{low}..={high}{}", if unique { " unique" } else { "" }))
}

/// The settings of each `#[pity]` attribute.
fn pity(pity: &Pity) -> Vec<Value> {
    let mut all = vec![json!({ "counter": pity.counter })];
    all.extend(pity.by.map(|by| json!({ "by": by })));
    all.extend(pity.steady.then(|| json!({ "steady": true })));
    all.extend(pity.reset_by.iter().map(|name| json!({ "reset_by": [name] })));
    all.extend(
        pity.ramps.iter().map(|(from, step)| json!({ "from": from, "step": format!("{step}%") })),
    );
    all
}

impl Game {
    fn args(&self, index: usize, more: i32) -> Vec<String> {
        let args = [format!("luck + {more}"), "deep".into(), "biome".into()];
        args.into_iter().filter(|_| self.0[index].has_params).collect()
    }

    /// The inside of a `loot_table!`.
    pub fn inline(&self) -> String {
        let mut text = String::from("pub pity Luck;\n");
        for (index, named) in self.0.iter().enumerate() {
            let keyword = if named.table.all { "struct" } else { "enum" };
            let params =
                if named.has_params { format!("({})", PARAMS.join(", ")) } else { String::new() };
            text +=
                &format!("pub {keyword} T{index}{params} {{ {} }}\n", self.entries(&named.table));
        }
        text
    }

    fn entries(&self, table: &Table) -> String {
        let mut text = String::new();
        for row in &table.rows {
            for settings in row.pity.iter().flat_map(pity) {
                let settings =
                    settings.to_string().replace(['{', '}', '"'], "").replace(':', " = ");
                text += &format!("#[pity({})] ", settings.replace(" = true", ""));
            }
            text += &row.name;
            text.extend(quantity(row).map(|quantity| format!("({quantity})")));
            text.extend(rolls(row).map(|rolls| format!("[{rolls}]")));
            text.extend(odds(row.odds).map(|odds| format!(": {odds}")));
            text.extend(guard(row).map(|guard| format!(" if {guard}")));
            text += &match &row.gives {
                Gives::Table(Target::Inline(inner), _) => {
                    format!(
                        " => {}!<{}>, ",
                        if inner.all { "all" } else { "table" },
                        self.entries(inner)
                    )
                }
                Gives::Table(Target::Named(index, more), _) => {
                    format!(" => T{index}({}), ", self.args(*index, *more).join(", "))
                        .replace("()", "")
                }
                _ => ", ".into(),
            };
        }
        text
    }

    pub fn json(&self) -> String {
        let mut tables = Map::new();
        for (index, named) in self.0.iter().enumerate() {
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
                Gives::Table(Target::Named(index, more), _) => {
                    entry["table"] = format!("T{index}").into();
                    entry["args"] = self.args(*index, *more).into();
                }
                _ => {}
            }
            entry
        };
        object[if table.all { "all_of" } else { "one_of" }] =
            table.rows.iter().map(entry).collect();
    }

    /// `None` if the game has an inline table, which a sheet cannot spell.
    pub fn sheet(&self) -> Option<String> {
        let mut text = String::from(
            "table,kind,params,name,weight,if,quantity,rolls,subtable,args,\
             pity_counter,pity_by,pity_steady,pity_reset_by,pity_from,pity_step\n",
        );
        for (index, named) in self.0.iter().enumerate() {
            for row in &named.table.rows {
                let kind = if named.table.all { "all_of" } else { "one_of" };
                let params = PARAMS[..3 * usize::from(named.has_params)].join(";");
                let mut cells = vec![format!("T{index}"), kind.into(), params, row.name.clone()];
                cells.extend(
                    [odds(row.odds), guard(row), quantity(row), rolls(row)]
                        .map(Option::unwrap_or_default),
                );
                cells.extend(match row.gives {
                    Gives::Table(Target::Inline(_), _) => return None,
                    Gives::Table(Target::Named(index, more), _) => {
                        [format!("T{index}"), self.args(index, more).join(";")]
                    }
                    _ => Default::default(),
                });
                if let Some(pity) = &row.pity {
                    let (froms, steps): (Vec<_>, Vec<_>) = pity
                        .ramps
                        .iter()
                        .map(|(from, step)| (from.to_string(), format!("{step}%")))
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
