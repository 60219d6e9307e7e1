//! Open chests, and watch the tally drift toward the exact odds. An argument sets the seed.

mod common;

use std::error::Error;
use std::time::Duration;

use common::{Input, Screen};
use crossterm::style::Color;
use loot_table::odds::{Odds, OddsError};
use loot_table::{LootRng, loot_table};

loot_table! {
    pity Luck;

    enum Chest {
        Common: 60,
        Uncommon: 28,
        Rare: 10,
        #[pity(by = 31)]
        Legendary: 2,
    }
    assert chance(Chest, Legendary) in 4.29%..=4.30%;
}

const KEYS: &str = "space: open one   h: open 100   p: pity   d: debug view   r: restart   q: quit";

#[derive(Default)]
struct Run {
    seed: u64,
    with_pity: bool,
    luck: Luck,
    counts: [u64; ChestEntry::ALL.len()],
    last: Option<Chest>,
}

impl Run {
    fn new(seed: u64, with_pity: bool) -> Self {
        Self { seed, with_pity, ..Self::default() }
    }

    fn opened(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each chest has a stream of its own, so its id and the pity owed decide what it holds.
    fn open(&mut self, id: u64) -> Chest {
        let rng = &mut LootRng::keyed(self.seed, "chest", id);
        if self.with_pity {
            Chest::roll(rng, &mut self.luck)
        } else {
            Chest::roll_without_pity(rng)
        }
    }

    fn open_next(&mut self, count: u32) {
        for _ in 0..count {
            let chest = self.open(self.opened() + 1);
            self.counts[chest.entry() as usize] += 1;
            self.last = Some(chest);
        }
    }

    fn odds(&self) -> Odds<'static> {
        let odds = Odds::of(Chest::table());
        if self.with_pity { odds } else { odds.without_pity() }
    }

    fn tally(&self) -> Result<String, OddsError> {
        let dry = self.luck.get("Chest.Legendary").unwrap_or(0);
        let pity =
            if self.with_pity { format!("on, {dry} of 30 dry chests") } else { "off".into() };
        let last = self.last.map_or("No chest opened yet".into(), |chest| {
            format!("Chest {}: {chest:?}", self.opened())
        });
        let mut text = format!(
            "Seed {}, pity {pity}\n{last}\n\nTier        Count     Seen    Exact\n",
            self.seed
        );
        for (tier, count) in ChestEntry::ALL.into_iter().zip(self.counts) {
            let seen = 100.0 * count as f64 / self.opened().max(1) as f64;
            let exact = 100.0 * self.odds().rate(tier.name())?.chance.to_f64();
            let cell = |at: usize| match at {
                _ if at == (exact * 0.6) as usize => '│',
                _ if (at as f64) < seen * 0.6 => '█',
                _ => ' ',
            };
            let bar: String = (0..60).map(cell).collect();
            text += &format!(
                "{:<10}{count:>7}{seen:>8.2}%{exact:>8.2}%  {}\n",
                tier.name(),
                bar.trim_end()
            );
        }
        Ok(text)
    }

    fn debug_view(&self) -> Result<String, OddsError> {
        Ok(format!(
            "10,000 simulated rolls\n{}",
            self.odds().simulate(&mut LootRng::new(self.seed))?
        ))
    }
}

fn play(screen: &mut Screen, mut run: Run) -> Result<(), Box<dyn Error>> {
    let (mut queued, mut debug_view) = (0u32, None::<String>);
    loop {
        // A few at a time, so that the bars move.
        run.open_next(queued.min(4));
        queued = queued.saturating_sub(4);
        screen.put((0, 0), Color::DarkGrey, KEYS)?;
        screen.put((0, 2), Color::Reset, &run.tally()?)?;
        screen.put((0, 12), Color::Cyan, debug_view.as_deref().unwrap_or_default())?;
        match screen.show(Duration::from_millis(if queued > 0 { 20 } else { 60_000 }))? {
            Input::Key(' ') => queued += 1,
            Input::Key('h') => queued += 100,
            Input::Key(key @ ('p' | 'r')) => {
                (run, queued, debug_view) =
                    (Run::new(run.seed, run.with_pity != (key == 'p')), 0, None);
            }
            Input::Key('d') => {
                debug_view = debug_view.is_none().then(|| run.debug_view()).transpose()?
            }
            Input::Quit => return Ok(()),
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = common::seed()?;
    if let Some(mut screen) = Screen::open()? {
        return play(&mut screen, Run::new(seed, false));
    }
    for with_pity in [false, true] {
        let mut run = Run::new(seed, with_pity);
        run.open_next(100);
        print!("\n{}\n{}", run.tally()?, run.debug_view()?);
    }
    Ok(())
}

#[test]
fn pity_lifts_the_legendary_rate() {
    for (with_pity, rate) in [(false, " 2.00%"), (true, " 4.30%")] {
        assert!(Run::new(1, with_pity).tally().unwrap().lines().last().unwrap().contains(rate));
    }
    let mut run = Run::new(1, true);
    let chests: Vec<_> = (0..5_000).map(|id| run.open(id)).collect();
    assert_eq!(chests.split(|chest| *chest == Chest::Legendary).map(<[_]>::len).max(), Some(30));
}

#[test]
fn a_chests_id_repeats_that_chest_in_any_order() {
    let open = |seed, ids: &mut dyn Iterator<Item = u64>| {
        let mut run = Run::new(seed, false);
        ids.map(|id| (id, run.open(id))).collect::<std::collections::BTreeMap<_, _>>()
    };
    assert_eq!(open(1, &mut (0..50)), open(1, &mut (0..50).rev()));
    assert_ne!(open(1, &mut (0..50)), open(2, &mut (0..50)));
}
