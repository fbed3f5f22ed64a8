//! Files with every field of a stored format open whole.

use podfate_host::Policy;

use crate::common::{Folder, repository};
use crate::stored::as_read;

fn stored(name: &str) -> String {
    repository().join("tests/released/v1alpha1").join(name).to_str().unwrap().to_owned()
}

#[test]
fn no_field_of_a_stored_cluster_file_is_lost() {
    let (policy, input) = (Policy::embedded().unwrap(), podfate_manifests::read_paths([stored("cluster.yaml")]));
    assert_eq!((input.objects.len(), input.problems.len()), (3, 0));
    for object in &input.objects {
        assert_eq!(as_read(&policy, &object.value()), object.value());
    }
}

#[test]
fn a_stored_configuration_has_its_whole_effect() {
    let check = |name: &str, extra: &str| {
        let runner = format!(
            "{{apiVersion: ci.example/v1, kind: Runner, metadata: {{name: {name}, namespace: ci}}, spec: {{podTemplate: {{spec: {{
              containers: [{{name: app, image: app}}], securityContext: {{sysctls: [{{name: kernel.msgmax, value: '1'}}]}}, {extra}}}}}}}}}"
        );
        let args = ["check", "-", "--cluster", &stored("cluster.yaml"), "--config", &stored("podfate.yaml")];
        Folder::new().run_with_stdin(&args, &runner)
    };
    check("build", "").exits(0).prints("Waived 1 finding");
    check("other", "").exits(1).prints("1 fails");
    check("build", "hostuser: false").exits(1).prints("1 degraded");
}
