//! The paths that a command names, rendered as they are or beside an earlier revision.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use podfate_api::Search;

use crate::find::Named;
use crate::since::{Focus, Revision};
use crate::store::is_looked_up;
use crate::wrappers::Wrapper;
use crate::{CapabilitiesOf, Context, Deployed, Release, Remark, Settings, follow, helm, remote, tools};

/// Gives the searches for further releases that matter, from those that are rendered now and before a change.
pub type Widen<'a> = &'a dyn Fn(&[Release], &[Release]) -> BTreeSet<Search>;

/// The paths that a command names, and what has been read for them so far.
pub struct Repository {
    tree: Tree,
    earlier: Option<Earlier>,
}

/// The paths in one copy of their files.
struct Tree {
    settings: Settings,
    named: Named,
    tools: tools::Tools,
    remote: remote::Remote,
    charts: helm::Charts,
}

struct Earlier {
    tree: Tree,
    /// The folder of each named file in the copy, and the user's name for it.
    folders: HashMap<String, String>,
    revision: Revision,
}

impl Repository {
    /// Reads the named files and walks the named folders. `-` is standard input.
    pub fn open(paths: &[PathBuf], settings: Settings, since: Option<Revision>) -> Self {
        let earlier = since.map(|revision| {
            let copies = Vec::from_iter(paths.iter().map(|path| revision.in_copy(path)));
            let folder = |path: &PathBuf| Named::folder_name(path.as_path());
            let folders = copies.iter().map(folder).zip(paths.iter().map(folder)).collect();
            let present = Vec::from_iter(copies.into_iter().filter(|path| Path::exists(path)));
            Earlier { tree: Tree::open(&present, revision.settings(&settings)), folders, revision }
        });
        Self { tree: Tree::open(paths, settings), earlier }
    }

    /// Renders every release that the paths stand for, or with an earlier revision those that the change can touch.
    pub fn render(&self, capabilities_of: CapabilitiesOf, widen: Widen) -> Deployed {
        let Some(earlier) = &self.earlier else { return self.tree.render(capabilities_of, None) };
        // Where what no release holds is missing, all are needed.
        let mut focus = (!self.tree.settings.complete).then(|| Focus::new(&earlier.revision));
        loop {
            let [now, mut before] =
                [&self.tree, &earlier.tree].map(|tree| tree.render(capabilities_of, focus.as_ref()));
            for release in &mut before.releases {
                release.name = earlier.folders.get(&release.name).unwrap_or(&release.name).clone();
            }
            let Some(focus) = focus.as_mut().filter(|_| !(now.untouched.is_empty() && before.untouched.is_empty()))
            else {
                return join(now, before);
            };
            let searches = widen(&now.releases, &before.releases).into_iter().chain(changed_lookups(&now, &before));
            focus.widen([&now.candidates, &before.candidates], searches);
            if !now.untouched.iter().chain(&before.untouched).any(|(_, release)| focus.wants(release)) {
                return join(now, before);
            }
        }
    }
}

impl Tree {
    fn open(paths: &[PathBuf], settings: Settings) -> Self {
        let (named, tools) = (Named::read(paths, &settings), tools::Tools::new(&settings));
        Self { named, tools, remote: remote::Remote::default(), charts: helm::Charts::default(), settings }
    }

    fn render(&self, capabilities_of: CapabilitiesOf, focus: Option<&Focus>) -> Deployed {
        let (Self { settings, named, tools, remote, charts }, has_asked) = (self, &AtomicBool::new(false));
        let mut deployed =
            Deployed { releases: named.releases.clone(), problems: named.problems.clone(), ..Deployed::default() };
        for checkout in &named.checkouts {
            let context = Context { settings, tools, remote, charts, checkout, capabilities_of, focus, has_asked };
            follow::all(&context, &mut deployed);
        }
        tools.tidy();
        deployed.depends_on_capabilities = has_asked.load(Ordering::Relaxed);
        deployed
    }
}

/// The searches for whoever looks up a source, a ConfigMap or a Secret that has changed.
fn changed_lookups(now: &Deployed, before: &Deployed) -> Vec<Search> {
    let [now, before] = [now, before].map(|deployed| {
        let all =
            deployed.releases.iter().flat_map(|release| release.objects.iter().map(move |it| (release, &it.object)));
        // A HelmRelease or a Kustomization is of Flux too, but nothing looks it up by name.
        let looked_up = all.filter(|(_, it)| is_looked_up(it) && Wrapper::of(it).is_none());
        HashSet::<_>::from_iter(looked_up.map(|(release, it)| (&release.environment, it.name(), it.json())))
    });
    let search = |(environment, name, _): &(&String, Option<&str>, &str)| Search {
        environment: (*environment).clone(),
        kind: None,
        word: name.map(String::from),
    };
    now.symmetric_difference(&before).filter(|(_, name, _)| name.is_some()).map(search).collect()
}

/// What is deployed `now`, with what was `before` and an account of what either leaves out.
fn join(mut now: Deployed, before: Deployed) -> Deployed {
    let places = HashMap::<_, _>::from_iter(
        now.releases.iter().enumerate().map(|(index, it)| ((it.environment.clone(), it.name.clone()), index)),
    );
    let (mut earlier, mut unrendered) = (Vec::new(), Vec::new());
    for old in before.releases {
        match places.get(&(old.environment.clone(), old.name.clone())).map(|index| &mut now.releases[*index]) {
            // Its objects are not known, which is not to say that they are removed.
            Some(new) if new.unjudged.is_some() => continue,
            Some(new) if old.unjudged.is_some() => unrendered.extend(new.is_selected.then(|| new.name.clone())),
            // A finding may quote an old value.
            Some(new) => new.secrets.extend(&old.secrets),
            None => {}
        }
        earlier.push(old);
    }
    let untouched = Vec::from_iter(BTreeSet::from_iter(now.untouched.drain(..).filter_map(|(name, _)| name)));
    let remarks = [
        Remark {
            id: "untouched",
            subject: "the releases that the change does not touch",
            paths: untouched,
            advice: "",
        },
        Remark {
            id: "earlier-unrendered",
            subject: "the updates of releases that could not be rendered as they were",
            paths: unrendered,
            advice: "They are judged as first installs.",
        },
    ];
    now.remarks.extend(remarks.into_iter().filter(|remark| !remark.paths.is_empty()));
    now.depends_on_capabilities |= before.depends_on_capabilities;
    Deployed { earlier: Some(earlier), ..now }
}
