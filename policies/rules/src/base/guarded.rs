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
    /// The real bytes, if they are not UTF-8.
    binary: Option<Cow<'a, [u8]>>,
    /// What is shown in its place, such as `<secret db/password>`. `None` if no part of the text is from a Secret.
    stand_in: Option<Cow<'a, str>>,
}

impl<'a> Guarded<'a> {
    pub fn plain(text: impl Into<Cow<'a, str>>) -> Self {
        Self { real: text.into(), binary: None, stand_in: None }
    }

    /// The `value` of one `key` of the Secret `name`.
    pub fn secret(name: &str, key: &str, value: Vec<u8>) -> Self {
        let real = String::from_utf8_lossy(&value).into_owned();
        let binary = (real.as_bytes() != value).then_some(value.into());
        Self { real: real.into(), binary, stand_in: Some(format!("<secret {name}/{key}>").into()) }
    }

    /// Fills in the `$(NAME)` references of `text`. The result is secret if any of their values is.
    pub fn expanded<'v>(text: &str, mut lookup: impl FnMut(&str) -> Option<&'v Guarded<'v>>) -> Self {
        let mut used = BTreeMap::new();
        let real =
            expand(text, |name| lookup(name).inspect(|it| _ = used.insert(name.to_owned(), *it)).map(Guarded::reveal));
        let is_secret = used.values().any(|value| value.is_secret());
        let stand_in = is_secret.then(|| expand(text, |name| Some(used.get(name)?.show(Secrets::Hidden))).into());
        let binary = used.values().any(|value| value.binary.is_some()).then(|| expand_bytes(text, &used).into());
        Self { real: real.into(), binary, stand_in }
    }

    pub fn borrowed(&self) -> Guarded<'_> {
        let (binary, stand_in) =
            (self.binary.as_deref().map(Cow::Borrowed), self.stand_in.as_deref().map(Cow::Borrowed));
        Guarded { real: Cow::Borrowed(&self.real), binary, stand_in }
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

    /// The real bytes, if they are not UTF-8 and may be shown. Only a Secret holds such bytes.
    pub fn show_binary(&self, secrets: Secrets) -> Option<&[u8]> {
        self.binary.as_deref().filter(|_| secrets == Secrets::Shown)
    }
}

/// Fills in references byte for byte, by letting a character stand for each byte.
fn expand_bytes(text: &str, values: &BTreeMap<String, &Guarded>) -> Vec<u8> {
    let widen = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect::<String>();
    let wide = |value: &Guarded| widen(value.binary.as_deref().unwrap_or(value.real.as_bytes()));
    let values: Labels = values.iter().map(|(name, value)| (widen(name.as_bytes()), wide(value))).collect();
    let expanded = expand(&widen(text.as_bytes()), |name| values.get(name).map(String::as_str));
    expanded.chars().filter_map(|byte| u8::try_from(byte).ok()).collect()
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

#[test]
fn bytes_that_are_no_text_stay_as_they_are() {
    let seed = Guarded::secret("keys", "seed", vec![0xff, 0xfe]);
    let marked = Guarded::expanded("é$(SEED)", |_| Some(&seed));
    assert_eq!(marked.show_binary(Secrets::Shown), Some(&[0xc3, 0xa9, 0xff, 0xfe][..]));
    assert_eq!(marked.show_binary(Secrets::Hidden), None);
}
