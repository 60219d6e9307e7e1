//! The peak memory of one `Odds` that is asked at ever new arguments.

use std::process::Command;

use loot_table::loot_table;
use loot_table::odds::Odds;
use wait4::Wait4;

loot_table! {
    pity Luck;
    enum Rare(luck: u32) { Gem: (1 + luck), Ring: 7, Crown: 1 }
    enum Nested(luck: u32) { Coin(1..=9): 60, Herb: 30, Find: (9 + luck) => Rare(luck) }
    enum Dice(luck: u32) { Gem(2d6 + luck): 1, Coin(1d20 * luck): 3 }
    enum Pity(luck: u32) { #[pity(by = 4)] Gem: 1, Coin: (9 + luck) }
}

fn ask(name: &str, arguments: u32) {
    let tables = [Nested::table(), Dice::table(), Pity::table()];
    let mut odds = Odds::of(tables.into_iter().find(|table| table.name() == name).unwrap());
    for luck in 0..arguments {
        odds = odds.arg("luck", luck);
        assert!(odds.rate("Gem").unwrap().chance.to_f64() > 0.0);
    }
}

fn main() {
    if let [_, flag, name, arguments] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--ask"
    {
        return ask(name, arguments.parse().unwrap());
    }
    for name in ["Nested", "Dice", "Pity"] {
        for arguments in ["1000", "100000"] {
            // Each in a process of its own, whose peak the system tells.
            let mut child = Command::new(std::env::current_exe().unwrap());
            let usage = child.args(["--ask", name, arguments]).spawn().unwrap().wait4().unwrap();
            assert!(usage.status.success());
            let peak = usage.rusage.maxrss as f64 / 1e6;
            println!("{name}, at {arguments} arguments: {peak:.0} MB");
        }
    }
}
