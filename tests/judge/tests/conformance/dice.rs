//! Seeded choices. A failure names its seed, and `PODFATE_SEEDS=FROM..TO` tries others.

use std::ops::Range;

/// SplitMix64.
pub struct Dice(pub u64);

pub fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("PODFATE_SEEDS") else { return 0..count };
    let (from, to) = range.split_once("..").expect("PODFATE_SEEDS is FROM..TO");
    from.parse().unwrap()..to.parse().unwrap()
}

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }

    /// A kubelet of any supported minor version.
    pub fn version(&mut self) -> String {
        format!("v1.{}.3", 30 + self.below(8))
    }

    /// One to four different addresses of both families, in any order.
    pub fn addresses(&mut self) -> Vec<&'static str> {
        let mut left = vec!["198.51.100.7", "198.51.100.21", "2001:db8:1::7", "2001:db8:1::21"];
        (0..=self.below(4)).map(|_| left.remove(self.below(left.len()))).collect()
    }
}
