//! Finding the names that a file's name contains or nearly matches, without trying every one.

/// A name that takes more typing slips than this is not near.
const MAX_SLIPS: usize = 2;

/// Names in alphabetical order, so that those with a common start stand together.
pub(super) struct NameList(Vec<Name>);

struct Name {
    letters: Vec<char>,
    /// Its place among the names as they were given.
    index: usize,
}

/// All the names of a list that have the same first `depth` letters.
#[derive(Clone, Copy)]
struct Branch<'a> {
    names: &'a [Name],
    depth: usize,
}

impl NameList {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let mut names: Vec<_> = names
            .enumerate()
            .map(|(index, name)| Name { letters: name.chars().collect(), index })
            .collect();
        names.sort_unstable_by(|a, b| a.letters.cmp(&b.letters));
        Self(names)
    }

    /// Returns the indices of the names that are all there in `text`. Failing any, it returns those
    /// that take the fewest slips: a letter that is added, left out, wrong, or swapped with the next.
    /// An index may come more than once.
    pub fn nearest(&self, text: &str) -> Vec<usize> {
        let letters: Vec<char> = text.chars().collect();
        let root = Branch { names: &self.0, depth: 0 };
        let mut found = Vec::new();
        for start in 0..=letters.len() {
            root.find_starts_of(&letters[start..], &mut found);
        }
        for slips in 1..=MAX_SLIPS {
            if found.is_empty() {
                root.find_within(slips, &letters, &mut found);
            }
        }
        found
    }
}

impl Branch<'_> {
    /// Adds the names whose remaining letters are the first ones of `rest`.
    fn find_starts_of(self, rest: &[char], found: &mut Vec<usize>) {
        found.extend(self.ended().iter().map(|name| name.index));
        if let [letter, after @ ..] = rest
            && let Some(next) = self.followed_by(*letter)
        {
            next.find_starts_of(after, found);
        }
    }

    /// Adds the names whose remaining letters are `rest`, but for at most this many slips.
    fn find_within(self, slips: usize, rest: &[char], found: &mut Vec<usize>) {
        match rest {
            [] => found.extend(self.ended().iter().map(|name| name.index)),
            [letter, after @ ..] => {
                if let Some(next) = self.followed_by(*letter) {
                    next.find_within(slips, after, found);
                }
            }
        }
        if let Some(further_slips) = slips.checked_sub(1) {
            self.find_after_slip(further_slips, rest, found);
        }
    }

    /// Does as [`Self::find_within`] does, after a slip of each kind at the start of `rest`.
    fn find_after_slip(self, slips: usize, rest: &[char], found: &mut Vec<usize>) {
        if let [_added, after @ ..] = rest {
            self.find_within(slips, after, found);
        }
        if let [first, second, after @ ..] = rest
            && let Some(swapped) =
                self.followed_by(*second).and_then(|next| next.followed_by(*first))
        {
            swapped.find_within(slips, after, found);
        }
        for fork in self.forks() {
            // The fork's letter has been left out, or another has been typed in its place.
            fork.find_within(slips, rest, found);
            if let [_wrong, after @ ..] = rest {
                fork.find_within(slips, after, found);
            }
        }
    }
}

impl<'a> Branch<'a> {
    /// Returns the names that have no further letters.
    fn ended(self) -> &'a [Name] {
        &self.names[..self.names.partition_point(|name| name.letters.len() == self.depth)]
    }

    /// Returns the names whose next letter is this one.
    fn followed_by(self, letter: char) -> Option<Self> {
        let next_letter = |name: &Name| name.letters.get(self.depth).copied();
        let start = self.names.partition_point(|name| next_letter(name) < Some(letter));
        let later = &self.names[start..];
        let count = later.partition_point(|name| next_letter(name) == Some(letter));
        (count > 0).then(|| Self { names: &later[..count], depth: self.depth + 1 })
    }

    /// Returns a branch for each letter that comes next in some name.
    fn forks(self) -> impl Iterator<Item = Self> {
        let mut names = &self.names[self.ended().len()..];
        std::iter::from_fn(move || {
            let letter = names.first()?.letters[self.depth];
            let fork = Self { names, ..self }.followed_by(letter)?;
            names = &names[fork.names.len()..];
            Some(fork)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_nearest_names_are_those_that_measuring_every_one_finds() {
        let mut random = fastrand::Rng::with_seed(340);
        let mut any_name = || -> String {
            (0..random.usize(3..8)).map(|_| ['a', 'b', 'é', '1'][random.usize(0..4)]).collect()
        };
        for count in (0..2000).map(|round| round % 20) {
            let names: Vec<String> = (0..count).map(|_| any_name()).collect();
            let text = any_name();
            let slips = |name: &String| match text.contains(name) {
                true => 0,
                false => strsim::osa_distance(&text, name),
            };
            let fewest = names.iter().map(slips).min().filter(|&fewest| fewest <= MAX_SLIPS);
            let expected = (0..count).filter(|&index| Some(slips(&names[index])) == fewest);
            let found = NameList::new(names.iter().cloned()).nearest(&text);
            assert_eq!(BTreeSet::from_iter(found), expected.collect(), "{text} in {names:?}");
        }
    }
}
