//! Text that may hold a Secret's value.

use alloc::borrow::Cow;
use core::fmt;

use crate::base::expand::expand;
use crate::base::prelude::*;

/// Whether an answer may hold Secrets' values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Secrets {
    #[default]
    Hidden,
    Shown,
}

/// A value of a Secret or ConfigMap, or text that was made from such values.
///
/// It has no `Display` and no `Serialize`, so each use has to choose between the real text and what may be shown.
#[derive(Clone, Default)]
pub(crate) struct Guarded<'a> {
    real: Cow<'a, str>,
    /// What is shown in its place, such as `<secret db/password>`. `None` if no part of the text is from a Secret.
    stand_in: Option<Cow<'a, str>>,
}

impl<'a> Guarded<'a> {
    pub fn plain(text: impl Into<Cow<'a, str>>) -> Self {
        Self { real: text.into(), stand_in: None }
    }

    /// The `value` of one `key` of the Secret `name`.
    pub fn secret(name: &str, key: &str, value: String) -> Self {
        Self { real: value.into(), stand_in: Some(format!("<secret {name}/{key}>").into()) }
    }

    /// Fills in the `$(NAME)` references of `text`. The result is secret if any of their values is.
    pub fn expanded<'v>(text: &str, mut lookup: impl FnMut(&str) -> Option<&'v Guarded<'v>>) -> Self {
        let mut is_secret = false;
        let real = expand(text, |name| lookup(name).inspect(|it| is_secret |= it.is_secret()).map(Guarded::reveal));
        let stand_in = is_secret.then(|| expand(text, |name| Some(lookup(name)?.show(Secrets::Hidden))).into());
        Self { real: real.into(), stand_in }
    }

    pub fn borrowed(&self) -> Guarded<'_> {
        Guarded { real: Cow::Borrowed(&self.real), stand_in: self.stand_in.as_deref().map(Cow::Borrowed) }
    }

    pub fn is_secret(&self) -> bool {
        self.stand_in.is_some()
    }

    /// The real text, to decide by. No part of it may go into an answer.
    pub fn reveal(&self) -> &str {
        &self.real
    }

    /// The real text, unless it is secret.
    pub fn public(&self) -> Option<&str> {
        (!self.is_secret()).then_some(&self.real)
    }

    pub fn show(&self, secrets: Secrets) -> &str {
        self.stand_in.as_deref().filter(|_| secrets == Secrets::Hidden).unwrap_or(&self.real)
    }
}

impl fmt::Debug for Guarded<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.show(Secrets::Hidden).fmt(formatter)
    }
}

#[test]
fn what_is_made_from_a_secret_is_secret() {
    let (password, user) = (Guarded::secret("db", "password", "hunter2".into()), Guarded::plain("root"));
    let lookup = |name: &str| Some(if name == "USER" { &user } else { &password });
    let login = Guarded::expanded("$(USER):$(PASSWORD)", lookup);
    let url = Guarded::expanded("db://$(LOGIN)", |_| Some(&login));
    assert_eq!((url.public(), url.show(Secrets::Shown)), (None, "db://root:hunter2"));
    assert_eq!(format!("{url:?}"), r#""db://root:<secret db/password>""#);
    assert_eq!(Guarded::expanded("$(USER) $$(PASSWORD)", lookup).public(), Some("root $(PASSWORD)"));
}
