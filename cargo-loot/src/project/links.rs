//! Follows each path like `gems::Gem` from one `loot_table!` to another, and checks of it what
//! rustc would.

use std::collections::HashMap;
use std::mem::take;

use loot_compiler::model::{Gives, LinkedArg, Model, Nest, Param, ParamKind, Size, Target};
use loot_compiler::quoted;
use loot_runtime::handle::Source;
use loot_runtime::plan::{MAX_DEPTH, MAX_PROPERTIES};

use super::paths::shown;
use super::resolve::Resolver;
use super::search::Project;
use super::unit::{TableRef, Unit};
use crate::output::{Message, counted};

/// The links of a project's units, and of all that they lead to.
#[derive(Default)]
pub struct Links {
    /// The units that can be rolled, each after those that it links to.
    pub sound_units: Vec<usize>,
    pub warnings: Vec<Message>,
    targets: HashMap<usize, Vec<Option<TableRef>>>,
    /// A unit with targets and no outcome is still being followed.
    outcomes: HashMap<usize, Result<(), Loss>>,
    /// For each table of each sound unit, with the tables that it links to.
    sizes: HashMap<usize, Vec<Size>>,
}

/// Why the tables of a unit cannot be rolled.
#[derive(Clone)]
pub enum Loss {
    /// The errors of this unit, which is that one or one that it links to.
    Errors(usize),
    /// A link that cannot be followed or does not fit, in words.
    Link(String),
}

impl Links {
    /// Adds to `project` the units and the files that it reads on the way.
    pub fn follow(project: &mut Project) -> Self {
        let (mut links, count) = (Self::default(), project.units.len());
        let mut resolver = Resolver::new(take(&mut project.cargo), take(&mut project.units));
        (0..count).for_each(|unit| _ = links.add(unit, &mut resolver));
        let outside = links.targets.keys().filter(|&&unit| unit >= count);
        let files = outside.flat_map(|&unit| &resolver.units[unit].files);
        project.read_from.extend(files.chain(resolver.files()).cloned());
        project.units = resolver.units;
        links
    }

    /// Where each link of a unit's model leads, if that can be told.
    pub fn targets(&self, unit: usize) -> &[Option<TableRef>] {
        self.targets.get(&unit).map_or(&[], Vec::as_slice)
    }

    pub fn loss(&self, unit: usize) -> Option<&Loss> {
        self.outcomes.get(&unit)?.as_ref().err()
    }

    fn add(&mut self, unit: usize, resolver: &mut Resolver) -> Result<(), Loss> {
        let path = shown(&resolver.units[unit].path);
        let fault = |why: String| Loss::Link(format!("{path}: {why}"));
        if self.targets.contains_key(&unit) {
            let cycle =
                "the invocations roll each other's tables, which only the compiler can follow";
            return self.outcomes.get(&unit).cloned().unwrap_or_else(|| Err(fault(cycle.into())));
        }
        let count = resolver.units[unit].model.links.len();
        let found: Vec<_> = (0..count).map(|link| self.resolve(unit, link, resolver)).collect();
        self.targets.insert(unit, found.iter().map(|target| target.clone().ok()).collect());

        // Links after a fault are followed too, so that it is known what every table rolls.
        let mut outcome = resolver.units[unit].emitted.as_ref().map(drop).ok_or(Loss::Errors(unit));
        for (link, target) in found.into_iter().enumerate() {
            outcome = outcome.and(target.and_then(|target| {
                self.add(target.unit, resolver)?;
                require_fit(&resolver.units, unit, link, target).map_err(fault)
            }));
        }
        outcome =
            outcome.and_then(|()| self.measure(unit, &resolver.units[unit].model).map_err(fault));
        self.sound_units.extend(outcome.is_ok().then_some(unit));
        self.outcomes.insert(unit, outcome.clone());
        outcome
    }

    /// Fails for a table that its links take past a limit, which a roll could not hold.
    fn measure(&mut self, unit: usize, model: &Model) -> Result<(), String> {
        let linked = self.targets(unit).iter().flatten().map(|id| self.sizes[&id.unit][id.index]);
        let sizes = model.sizes(&linked.collect::<Vec<_>>());
        for &id in &model.bottom_up {
            let limit = if sizes[id].depth as usize > MAX_DEPTH {
                format!("{MAX_DEPTH} tables deep")
            } else if sizes[id].properties as usize > MAX_PROPERTIES {
                format!("{MAX_PROPERTIES} properties on a stack")
            } else {
                continue;
            };
            let table = quoted(&model.tables[id].path);
            return Err(format!(
                "with the tables of other invocations, {table} passes the limit of {limit}"
            ));
        }
        self.sizes.insert(unit, sizes);
        Ok(())
    }

    fn resolve(
        &mut self,
        unit: usize,
        link: usize,
        resolver: &mut Resolver,
    ) -> Result<TableRef, Loss> {
        let path = resolver.units[unit].model.links[link].text.clone();
        resolver.table(unit, &path, &mut self.warnings).map_err(|why| {
            Loss::Link(format!(
                "{}: cannot tell which table {} is: {why}; write the path of the module that declares it, or use feature `odds`",
                resolver.units[unit].shown_site(),
                quoted(&path)
            ))
        })
    }
}

/// Fails if the unit `from` cannot roll `target`, to which its `link` leads.
fn require_fit(units: &[Unit], from: usize, link: usize, target: TableRef) -> Result<(), String> {
    let Unit { model, emitted: Some(emitted), .. } = &units[target.unit] else { return Ok(()) };
    let table = Source::of_names(emitted.plan()).table(target.index as u32);
    let unfit = match table.has_pity() {
        true => Some("has pity, so another `loot_table!` cannot roll it".into()),
        false => unfit_arguments(&units[from].model, link, model.params(target.index)),
    };
    unfit.map_or(Ok(()), |unfit| Err(format!("{} {unfit}", quoted(table.name()))))
}

/// Why some row of `model` cannot roll its link, which leads to a table with these parameters.
fn unfit_arguments(model: &Model, link: usize, params: &[Param]) -> Option<String> {
    model.tables.iter().flat_map(|table| &table.rows).find_map(|row| match &row.gives {
        Gives::Nested(Nest { target: Target::Linked(rolled, args), .. }) if *rolled == link => {
            unfit(args, params)
        }
        _ => None,
    })
}

fn unfit(args: &[LinkedArg], params: &[Param]) -> Option<String> {
    if let Some(param) = params.iter().find(|param| matches!(param.kind, ParamKind::Enum(_))) {
        return Some(format!(
            "has the enum parameter {}, so another `loot_table!` cannot roll it",
            quoted(&param.name.text)
        ));
    }
    if args.len() != params.len() {
        let wanted = counted(params.len(), "argument");
        return Some(format!("takes {wanted}, but is given {}", args.len()));
    }
    let mut pairs = args.iter().zip(params);
    let (arg, param) =
        pairs.find(|(arg, param)| arg.is_bool != matches!(param.kind, ParamKind::Bool))?;
    let wanted = if arg.is_bool { "an integer" } else { "a `bool`" };
    Some(format!("takes {wanted} for {}", quoted(&param.name.text)))
}
