//! Lists, a page at a time.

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
    ///
    /// A list that expires while its pages are read is begun once more.
    pub async fn list(&self, resource: Resource<'_>, fields: &str) -> Result<Vec<Value>, Failure> {
        self.matching(resource, &format!("fieldSelector={}", encode(fields))).await
    }

    /// Lists every object that matches a label selector, which may be empty.
    pub async fn list_labelled(&self, resource: Resource<'_>, labels: &str) -> Result<Vec<Value>, Failure> {
        self.matching(resource, &format!("labelSelector={}", encode(labels))).await
    }

    async fn matching(&self, resource: Resource<'_>, query: &str) -> Result<Vec<Value>, Failure> {
        match self.every_page(resource, query).await {
            Err(failure) if failure.is_expired() => self.every_page(resource, query).await,
            result => result,
        }
    }

    async fn every_page(&self, resource: Resource<'_>, query: &str) -> Result<Vec<Value>, Failure> {
        let (mut objects, mut token) = (Vec::new(), None);
        loop {
            let page = self.page_of(resource, query, PAGE_SIZE, token.as_deref()).await?;
            for object in page.objects {
                objects.push(parse(&object.json)?);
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
