//! Hands each object that stands for releases to the module of its controller.

use podfate_manifests::Object;

use crate::json::group_of;
use crate::plan::Plan;
use crate::store::StoreView;
use crate::wrappers::Wrapper;
use crate::{Cause, argo, flux, k3s};

/// Plans the releases that `object` stands for.
pub fn plans(wrapper: Wrapper, view: StoreView, object: &Object, parent: &Plan) -> Vec<Plan> {
    match wrapper {
        Wrapper::Application => vec![argo::application::plan(view, object, parent)],
        Wrapper::ApplicationSet => argo::set::plans(view, object, parent),
        Wrapper::Kustomization => vec![flux::kustomization::plan(view, object, parent)],
        Wrapper::HelmRelease => vec![flux::helm_release::plan(view, object, parent)],
        Wrapper::HelmChart => vec![k3s::plan(object, parent)],
        Wrapper::Unrendered => {
            let kind = format!("the kind {} of {}", object.kind().unwrap_or_default(), group_of(object));
            vec![Plan { recipes: Err(Cause::Unsupported.because(kind)), ..Plan::of_object(object, parent) }]
        }
    }
}
