//! Lists, a page at a time.

use podfate_api::Json;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::object::parse;
use crate::resource::encode;
use crate::{Client, Failure, Object, Resource};

const PAGE_SIZE: u32 = 500;

pub(crate) struct Page {
    pub objects: Vec<Object>,
    /// The resource version to watch from.
    pub version: String,
    /// What asks for the next page, if there is one.
    pub next: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct List {
    metadata: ListMetadata,
    items: Option<Vec<Box<RawValue>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ListMetadata {
    resource_version: String,
    r#continue: Option<String>,
}

impl Client {
    /// Every object that matches, each with its kind. `fields` is a field selector and may be empty.
    pub async fn list(&self, resource: Resource<'_>, fields: &str) -> Result<Vec<Value>, Failure> {
        self.list_texts(resource, fields, "").await?.iter().map(|object| parse(object.as_str())).collect()
    }

    /// Lists objects as text, which is many times smaller than a parsed tree. Either selector may be empty.
    ///
    /// A list that expires while its pages are read is begun once more.
    pub async fn list_texts(&self, resource: Resource<'_>, fields: &str, labels: &str) -> Result<Vec<Json>, Failure> {
        let selectors = [("fieldSelector", fields), ("labelSelector", labels)].into_iter();
        let given = selectors.filter(|(_, selector)| !selector.is_empty());
        let query = &Vec::from_iter(given.map(|(key, selector)| format!("{key}={}", encode(selector)))).join("&");
        match self.every_page(resource, query).await {
            Err(failure) if failure.is_expired() => self.every_page(resource, query).await,
            result => result,
        }
    }

    async fn every_page(&self, resource: Resource<'_>, query: &str) -> Result<Vec<Json>, Failure> {
        let (mut objects, mut token) = (Vec::new(), None);
        loop {
            let page = self.page_of(resource, query, PAGE_SIZE, token.as_deref()).await?;
            for object in page.objects {
                objects.push(Json::new(object.json).map_err(Failure::other)?);
            }
            token = page.next;
            if token.is_none() {
                return Ok(objects);
            }
        }
    }

    /// Fetches one page of a list. `token` is `None` for the first page.
    pub(crate) async fn page(
        &self,
        resource: Resource<'_>,
        fields: &str,
        size: u32,
        token: Option<&str>,
    ) -> Result<Page, Failure> {
        self.page_of(resource, &format!("fieldSelector={}", encode(fields)), size, token).await
    }

    async fn page_of(
        &self,
        resource: Resource<'_>,
        query: &str,
        size: u32,
        token: Option<&str>,
    ) -> Result<Page, Failure> {
        let mut path = format!("{}?limit={size}&{query}", resource.path());
        if let Some(token) = token {
            path += &format!("&continue={}", encode(token));
        }
        let List { metadata, items } = parse(&self.text(&path, &resource.permission("list")).await?)?;
        let objects = items.iter().flatten().map(|item| Object::read(resource, item)).collect::<Result<_, _>>()?;
        let next = metadata.r#continue.filter(|token| !token.is_empty());
        Ok(Page { objects, version: metadata.resource_version, next })
    }
}
