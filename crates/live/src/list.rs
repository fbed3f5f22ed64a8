//! Lists, a page at a time.

use std::collections::HashSet;
use std::hash::BuildHasher;

use futures::{Stream, TryStreamExt, stream};
use podfate_api::Json;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::object::parse;
use crate::resource::encode;
use crate::{Client, Failure, Object, Resource};

/// The size that a page is kept near. An object may have a hundred bytes, or a hundred thousand.
const PAGE_BYTES: usize = 2 << 20;
pub(crate) const MOST_ON_A_PAGE: usize = 500;
const MOST_ON_THE_FIRST_PAGE: usize = 100;

pub(crate) struct Page {
    pub objects: Vec<Object>,
    /// The resource version to watch from.
    pub version: String,
    /// What asks for the next page, if there is one.
    pub next: Option<Continue>,
}

pub(crate) struct Continue {
    token: String,
    /// How many such objects fill a page.
    size: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct List<'a> {
    metadata: ListMetadata,
    #[serde(borrow)]
    items: Option<Vec<&'a RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ListMetadata {
    resource_version: String,
    r#continue: Option<String>,
}

/// How far a list has come.
#[derive(Default)]
struct Progress {
    next: Option<Continue>,
    /// A hash of each namespace and name so far.
    given: HashSet<u64>,
    has_expired: bool,
}

impl Client {
    /// Every object that matches, each with its kind. `fields` is a field selector and may be empty.
    pub async fn list(&self, resource: Resource<'_>, fields: &str) -> Result<Vec<Value>, Failure> {
        self.list_texts(resource, fields, "").await?.iter().map(|object| parse(object.as_str())).collect()
    }

    /// Lists objects as text, which is many times smaller than a parsed tree. Either selector may be empty.
    pub async fn list_texts(&self, resource: Resource<'_>, fields: &str, labels: &str) -> Result<Vec<Json>, Failure> {
        self.pages(resource, fields, labels).try_concat().await
    }

    /// A list's pages. One that expires meanwhile is begun once more, and then gives only the objects that are new.
    pub(crate) fn pages<'a>(
        &'a self,
        resource: Resource<'a>,
        fields: &str,
        labels: &str,
    ) -> impl Stream<Item = Result<Vec<Json>, Failure>> + use<'a> {
        let selectors = [("fieldSelector", fields), ("labelSelector", labels)].into_iter();
        let given = selectors.filter(|(_, selector)| !selector.is_empty());
        let query = Vec::from_iter(given.map(|(key, selector)| format!("{key}={}", encode(selector)))).join("&");
        stream::try_unfold(Some((query, Progress::default())), move |state| async move {
            let Some((query, mut progress)) = state else { return Ok(None) };
            let mut page = self.page(resource, &query, MOST_ON_A_PAGE, progress.next.as_ref()).await;
            if !progress.has_expired && page.as_ref().is_err_and(Failure::is_expired) {
                progress.has_expired = true;
                page = self.page(resource, &query, MOST_ON_A_PAGE, None).await;
            }
            let Page { objects, next, .. } = page?;
            let is_new = |it: &Object| {
                progress.given.insert(progress.given.hasher().hash_one((&it.namespace, &it.name)))
                    || !progress.has_expired
            };
            let objects =
                objects.into_iter().filter(is_new).map(|object| Json::new(object.json).map_err(Failure::other));
            let objects = objects.collect::<Result<_, _>>()?;
            Ok(Some((objects, next.is_some().then_some((query, Progress { next, ..progress })))))
        })
    }

    /// Fetches one page of at `most` so many objects. `place` is `None` for the first.
    pub(crate) async fn page(
        &self,
        resource: Resource<'_>,
        query: &str,
        most: usize,
        place: Option<&Continue>,
    ) -> Result<Page, Failure> {
        let size = place.map_or(MOST_ON_THE_FIRST_PAGE, |place| place.size).clamp(1, most);
        let mut path = format!("{}?limit={size}&{query}", resource.path());
        if let Some(Continue { token, .. }) = place {
            path += &format!("&continue={}", encode(token));
        }
        let text = self.text(&path, &resource.permission("list")).await?;
        let List { metadata, items } = parse(&text)?;
        let objects: Vec<_> =
            items.iter().flatten().map(|item| Object::read(resource, item)).collect::<Result<_, _>>()?;
        let size = PAGE_BYTES * objects.len().max(1) / text.len();
        let next = metadata.r#continue.filter(|token| !token.is_empty()).map(|token| Continue { token, size });
        Ok(Page { objects, version: metadata.resource_version, next })
    }
}
