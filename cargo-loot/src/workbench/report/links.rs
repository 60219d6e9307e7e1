//! The questions that the page goes on to ask, once it has an answer.

use serde_json::Value;

/// The seeds that a report's roll buttons go through.
const SEEDS: [&str; 3] = ["1", "2", "3"];
/// How many stops of a slider are followed.
const MOST_STOPS: usize = 101;
/// How many of an item's sources its page lists at first.
const FIRST_SOURCES: usize = 15;

/// A question, as the page asks it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ask {
    pub name: &'static str,
    /// In the order of their names, and the arguments in their own order too.
    pub params: Vec<(String, String)>,
    /// The question of the item's page that asks it, if it is not a table's own page.
    within: Option<Box<Ask>>,
}

#[derive(Default)]
pub struct Links {
    /// What the view asks by itself.
    pub at_once: Vec<Ask>,
    /// What one click or one move of a control asks.
    pub after_click: Vec<Ask>,
}

impl Ask {
    pub fn new(name: &'static str) -> Self {
        Self { name, params: Vec::new(), within: None }
    }

    /// As the page spells it for the server.
    pub fn key(&self) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        format!("{}?{}", self.name, query.extend_pairs(&self.params).finish())
    }

    /// The overview's figures and each page, with the top tables first.
    pub fn pages(game: &Value) -> Vec<Self> {
        let mut tables: Vec<_> = list(&game["tables"]).collect();
        tables.sort_by_key(|table| table["is_root"] != true);
        let each =
            |name| tables.iter().map(move |it| Self::new(name).with("table", [text(&it["id"])]));
        let items =
            list(&game["items"]).map(|it| Self::new("item").with("item", [text(&it["name"])]));
        each("table").chain(each("summary")).chain(items).collect()
    }

    pub fn links(&self, answer: &Value) -> Links {
        match (self.name, &self.within) {
            _ if answer["error"].is_string() => Links::default(),
            ("table", None) => self.table_links(answer),
            ("table", Some(item)) => self.charted_links(item, answer),
            ("item", _) => self.item_links(answer),
            _ => Links::default(),
        }
    }

    fn table_links(&self, table: &Value) -> Links {
        let mut at_once = Vec::new();
        at_once.extend(
            (table["has_pity"] == true && !self.has("without_pity")).then(|| self.to("pity")),
        );
        at_once.extend(self.sweeps(table, &["chance"]).take(1));
        at_once.extend(table["first_item"].as_str().into_iter().flat_map(|it| self.about(it)));
        let set: Vec<_> = texts(&table["first_set"]).collect();
        at_once.extend((!set.is_empty()).then(|| self.to("collect").with("item", set)));

        let rolls = |seed| {
            ["1", "10"].map(|count| self.to("roll").with("seed", [seed]).with("rolls", [count]))
        };
        let mut after_click: Vec<_> = SEEDS.into_iter().flat_map(rolls).collect();
        after_click.extend((table["has_pity"] == true).then(|| self.with("without_pity", ["1"])));
        after_click
            .extend(other_values(table).map(|(param, value)| self.with_arg(param, &value, true)));
        let hints = list(&table["items"]).filter(|item| item["hint"].is_object());
        after_click.extend(hints.map(|item| self.with("arg", texts(&item["hint"]["args"]))));
        after_click.extend(self.sweeps(table, &["chance", "mean", "nothing", "worth"]));
        let names = || list(&table["items"]).map(|item| text(&item["name"]));
        after_click
            .extend(texts(&table["pity_entries"]).chain(names()).flat_map(|it| self.about(it)));
        after_click.extend(names().map(|it| self.to("item").with("table", []).with("item", [it])));
        Links { at_once, after_click }
    }

    fn item_links(&self, item: &Value) -> Links {
        let table = |source: &Value| {
            Self::new("table")
                .with("table", [text(&source["table"])])
                .with("arg", texts(&source["args"]))
        };
        let charted = |source| Self { within: Some(self.clone().into()), ..table(source) };
        let sources = || list(&item["sources"]).take(FIRST_SOURCES);
        let inner = (item["has_inner"] == true).then(|| self.with("inner", ["1"]));
        Links {
            at_once: sources().take(1).map(charted).collect(),
            after_click: inner
                .into_iter()
                .chain(sources().map(table))
                .chain(sources().map(charted))
                .collect(),
        }
    }

    /// For the table that an item's page charts.
    fn charted_links(&self, item: &Self, table: &Value) -> Links {
        let name = item.values("item").next().unwrap_or_default();
        let sweeps = |plots| self.sweeps(table, plots).map(|sweep| sweep.with("item", [name]));
        let mut at_once: Vec<_> = sweeps(&["chance"]).take(1).chain(self.about(name)).collect();
        at_once.push(self.to("collect").with("item", [name]));
        let moved = other_values(table).map(|(param, value)| item.with_arg(param, &value, false));
        Links { at_once, after_click: moved.chain(sweeps(&["chance", "mean"])).collect() }
    }

    fn about(&self, item: &str) -> [Self; 3] {
        ["rate", "wait", "total"].map(|name| self.to(name).with("item", [item]))
    }

    /// The first is the one that the page starts with.
    fn sweeps(&self, table: &Value, plots: &[&str]) -> impl Iterator<Item = Self> + use<> {
        let mut params: Vec<_> = list(&table["params"]).collect();
        params.sort_by_key(|param| param["type"] != "integer");
        let plots = plots.iter().filter(|&&plot| plot != "worth" || table["worth"].is_object());
        let sweeps = plots.flat_map(|&plot| {
            let sweep = self.to("sweep").with("plot", [plot]);
            params.iter().map(move |param| sweep.with("param", [text(&param["name"])]))
        });
        Vec::from_iter(sweeps).into_iter()
    }

    /// Another question with the same parameters.
    fn to(&self, name: &'static str) -> Self {
        Self { name, params: self.params.clone(), within: None }
    }

    /// With these values of a parameter in place of any that it has.
    fn with<'a>(&self, name: &str, values: impl IntoIterator<Item = &'a str>) -> Self {
        let mut ask = self.clone();
        ask.params.retain(|(key, _)| key != name);
        ask.params.extend(values.into_iter().map(|value| (name.into(), value.into())));
        ask.params
            .sort_by_key(|(name, value)| (name.clone(), (name == "arg").then(|| value.clone())));
        ask
    }

    /// A table's own page `omits_usual` values, and an item's page spells them all.
    fn with_arg(&self, param: &Value, value: &str, omits_usual: bool) -> Self {
        let start = format!("{}=", text(&param["name"]));
        let changed = (!omits_usual || param["usual"] != value).then(|| format!("{start}{value}"));
        let others = self.values("arg").filter(|arg| !arg.starts_with(&start));
        self.with("arg", others.chain(changed.as_deref()))
    }

    fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.params.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn has(&self, name: &'static str) -> bool {
        self.values(name).next().is_some()
    }
}

/// Each value that one of a table's controls can be moved to.
fn other_values(table: &Value) -> impl Iterator<Item = (&Value, String)> {
    list(&table["params"]).flat_map(|param| {
        let [low, high] = ["low", "high"].map(|end| text(&param[end]).parse::<i64>().ok());
        let stops = low.zip(high).into_iter().flat_map(|(low, high)| low..=high).take(MOST_STOPS);
        let values =
            stops.map(|stop| stop.to_string()).chain(texts(&param["choices"]).map(String::from));
        values.filter(|value| param["value"] != *value).map(move |value| (param, value))
    })
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn texts(value: &Value) -> impl Iterator<Item = &str> {
    list(value).map(text)
}
