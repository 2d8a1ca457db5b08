//! Entities by the names that the user gives them.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Collection, Id};

pub trait Named {
    /// What the user calls this kind of thing.
    const KIND: &'static str;

    fn name(&self) -> &str;
}

impl<T: Named> Collection<T> {
    pub fn name_of(&self, id: Id<T>) -> &str {
        self.get(id).map_or("?", |entity| entity.name())
    }

    /// Those that `uses` accepts, in words for [`refuse_if_used`].
    pub fn users(&self, uses: impl Fn(&T) -> bool) -> impl Iterator<Item = String> {
        self.values()
            .filter(move |it| uses(it))
            .map(|it| format!("the {} \"{}\"", T::KIND, it.name()))
    }

    pub fn named(&self, name: &str) -> Option<(Id<T>, &Arc<T>)> {
        self.iter().find(|(_, entity)| entity.name() == name)
    }

    /// Like [`Self::named`], with an error that lists the names there are.
    pub fn find(&self, name: &str) -> Result<(Id<T>, &Arc<T>), String> {
        const MAX_LISTED: usize = 12;
        self.named(name).ok_or_else(|| {
            let mut names: Vec<_> =
                self.values().take(MAX_LISTED).map(|it| format!("\"{}\"", it.name())).collect();
            if self.len() > MAX_LISTED {
                names.push("…".to_owned());
            }
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            format!("there is no {} named \"{name}\"; the project has {names}", T::KIND)
        })
    }

    /// `wanted`, or "wanted 2" and so on if that is taken.
    pub fn free_name(&self, wanted: &str) -> String {
        let taken: HashSet<&str> =
            self.values().map(|it| it.name()).filter(|it| it.starts_with(wanted)).collect();
        let mut name = wanted.to_owned();
        let mut count = 1;
        while taken.contains(name.as_str()) {
            count += 1;
            name = format!("{wanted} {count}");
        }
        name
    }

    /// Like [`Self::put`], if the entity's name is allowed.
    pub fn put_named(&mut self, id: Id<T>, entity: T) -> Result<(), String> {
        self.check_name(id, entity.name())?;
        self.put(id, entity);
        Ok(())
    }

    /// Refuses a name that is empty, spans lines, or belongs to another entity.
    fn check_name(&self, id: Id<T>, name: &str) -> Result<(), String> {
        if self.get(id).is_some_and(|entity| entity.name() == name) {
            Ok(())
        } else if name.trim().is_empty() || name.contains(['\n', '\r']) {
            Err(format!("the name of each {} must be one line of text", T::KIND))
        } else if self.named(name).is_some() {
            Err(format!("another {} is already named \"{name}\"", T::KIND))
        } else {
            Ok(())
        }
    }
}

/// Fails with a message that names the first few `users`, if there are any.
pub fn refuse_if_used(what: &str, mut users: impl Iterator<Item = String>) -> Result<(), String> {
    let named: Vec<_> = users.by_ref().take(4).collect();
    match (named.join(", "), users.count()) {
        (named, _) if named.is_empty() => Ok(()),
        (named, 0) => Err(format!("cannot delete: {what} is used by {named}")),
        (named, more) => Err(format!("cannot delete: {what} is used by {named} and {more} more")),
    }
}
