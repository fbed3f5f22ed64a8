//! A container's environment variables, as the kubelet makes them: `envFrom`, then `env`, then the Services'.

use alloc::borrow::Cow;

use super::{ContextKind, Data};
use crate::base::guarded::Guarded;
use crate::base::prelude::*;

/// Stands for a value that only the cluster has.
const UNSEEN: &str = "<not given>";

/// What is known of a ConfigMap or Secret that variables come from.
pub(crate) enum Contents<'a> {
    Given(&'a Data),
    /// The object does not exist, and the pod starts without it.
    Absent,
    Unknown,
}

/// Where the values come from that a container's spec does not hold.
pub(crate) struct Sources<'s, 'a> {
    /// Gives a ConfigMap or Secret by its kind, its name and whether it is optional.
    pub object: &'s dyn Fn(ContextKind, &str, bool) -> Contents<'a>,
    /// Gives a value of the downward API, if the source is one and it is known.
    pub downward: &'s dyn Fn(&v1::EnvVarSource) -> Option<String>,
    /// The Services' variables. `None` if they are not known.
    pub services: Option<Labels>,
}

/// The container's list, `env` or `envFrom`, and the index there that sets a variable.
pub(crate) type Origin = (&'static str, usize);

struct Variable<'a> {
    /// The best guess at its value. `None` if it is taken to be unset.
    value: Option<Guarded<'a>>,
    /// Whether the cluster can give it no other value.
    is_certain: bool,
    /// Where the container sets it. `None` for a Service's variable.
    origin: Option<Origin>,
}

/// The variables of one container.
#[derive(Default)]
pub(crate) struct Environment<'a> {
    variables: BTreeMap<Cow<'a, str>, Variable<'a>>,
    /// The prefixes of the `envFrom` sources that could not be read.
    open_prefixes: Vec<&'a str>,
    knows_services: bool,
}

impl<'a> Environment<'a> {
    pub fn of(container: &'a v1::Container, sources: Sources<'_, 'a>) -> Self {
        let Sources { object, downward, services } = sources;
        let mut environment = Self { knows_services: services.is_some(), ..Self::default() };
        // The container's own variables replace these.
        for (name, value) in services.into_iter().flatten() {
            let variable = Variable { value: Some(Guarded::plain(value)), is_certain: true, origin: None };
            environment.variables.insert(name.into(), variable);
        }
        for (index, from) in container.env_from.items().iter().enumerate() {
            let config_map = from.config_map_ref.iter().map(|it| (ContextKind::ConfigMap, &it.name, it.optional));
            let secret = from.secret_ref.iter().map(|it| (ContextKind::Secret, &it.name, it.optional));
            for (kind, name, optional) in config_map.chain(secret) {
                environment.add_all(object(kind, name, optional.on()), from.prefix.text(), ("envFrom", index));
            }
        }
        for (index, variable) in container.env.items().iter().enumerate() {
            let (value, is_certain) = match (variable.value.given(), &variable.value_from) {
                (None, Some(from)) => match downward(from) {
                    Some(value) => (Some(Guarded::plain(value)), true),
                    None => value_of_key(from, object),
                },
                (text, _) => {
                    let (value, is_certain) = environment.expand_guessing(text.unwrap_or_default());
                    (Some(value), is_certain)
                }
            };
            let name = variable.name.as_str();
            let value = value.or_else(|| environment.variables.remove(name)?.value);
            environment.variables.insert(name.into(), Variable { value, is_certain, origin: Some(("env", index)) });
        }
        environment
    }

    fn add_all(&mut self, contents: Contents<'a>, prefix: &'a str, origin: Origin) {
        match contents {
            Contents::Given(data) => {
                let seen = data.text.iter().map(|(key, value)| (key, value.borrowed(), true));
                let unseen = data.unseen_keys.iter().map(|key| (key, Guarded::plain(UNSEEN), false));
                for (key, value, is_certain) in seen.chain(unseen) {
                    let name = if prefix.is_empty() { key.as_str().into() } else { format!("{prefix}{key}").into() };
                    self.variables.insert(name, Variable { value: Some(value), is_certain, origin: Some(origin) });
                }
            }
            Contents::Absent => {}
            Contents::Unknown => {
                let replaceable = self.variables.iter_mut().filter(|(name, _)| name.starts_with(prefix));
                replaceable.for_each(|(_, variable)| variable.is_certain = false);
                self.open_prefixes.push(prefix);
            }
        }
    }

    /// The best guess at a variable's value.
    pub fn guess(&self, name: &str) -> Option<&Guarded<'a>> {
        self.variables.get(name)?.value.as_ref()
    }

    /// The best guess at every variable, by name.
    pub fn guesses(&self) -> impl Iterator<Item = (&str, &Guarded<'a>)> {
        self.variables.iter().filter_map(|(name, variable)| Some((name.as_ref(), variable.value.as_ref()?)))
    }

    /// The container's own variables whose values are certain, by name.
    pub fn certain(&self) -> impl Iterator<Item = (&str, &Guarded<'a>, Origin)> {
        let certain = self.variables.iter().filter(|(_, variable)| variable.is_certain);
        certain.filter_map(|(name, variable)| Some((name.as_ref(), variable.value.as_ref()?, variable.origin?)))
    }

    /// Whether the variable has the guessed value for certain, or is unset for certain.
    pub fn is_certain(&self, name: &str) -> bool {
        let may_be_set = || {
            let may_be_a_services = !self.knows_services && (name.contains("_SERVICE_") || name.contains("_PORT"));
            may_be_a_services || self.open_prefixes.iter().any(|prefix| name.starts_with(prefix))
        };
        self.variables.get(name).map_or_else(|| !may_be_set(), |variable| variable.is_certain)
    }

    /// Whether a source that could not be read may define more variables.
    pub fn is_partial(&self) -> bool {
        !self.open_prefixes.is_empty()
    }

    /// Fills in the `$(NAME)` references of `text` with the best guesses, and tells whether all were certain.
    pub fn expand_guessing<'t>(&self, text: &'t str) -> (Guarded<'t>, bool) {
        if !text.contains('$') {
            return (Guarded::plain(text), true);
        }
        let mut is_certain = true;
        let expanded = Guarded::expanded(text, |name| {
            is_certain &= self.is_certain(name);
            self.guess(name)
        });
        (expanded, is_certain)
    }

    /// Fills in the `$(NAME)` references of `text`. `None` if one of them is not certain.
    pub fn expand<'t>(&self, text: &'t str) -> Option<Guarded<'t>> {
        let (expanded, is_certain) = self.expand_guessing(text);
        is_certain.then_some(expanded)
    }
}

/// The value of the ConfigMap's or Secret's key that `from` names, and whether that is certain.
///
/// An optional key that is not there leaves the variable as it was, though it may yet be added.
fn value_of_key<'a>(
    from: &v1::EnvVarSource,
    object: &dyn Fn(ContextKind, &str, bool) -> Contents<'a>,
) -> (Option<Guarded<'a>>, bool) {
    let unseen = (Some(Guarded::plain(UNSEEN)), false);
    let config_map =
        from.config_map_key_ref.as_ref().map(|it| (ContextKind::ConfigMap, &it.name, &it.key, it.optional));
    let secret = from.secret_key_ref.as_ref().map(|it| (ContextKind::Secret, &it.name, &it.key, it.optional));
    let Some((kind, name, key, optional)) = config_map.or(secret) else { return unseen };
    match object(kind, name, optional.on()) {
        Contents::Given(data) => match data.text.get(key) {
            Some(value) => (Some(value.borrowed()), true),
            None if optional.on() && !data.unseen_keys.contains(key) => (None, false),
            None => unseen,
        },
        Contents::Absent => (None, false),
        Contents::Unknown => unseen,
    }
}
