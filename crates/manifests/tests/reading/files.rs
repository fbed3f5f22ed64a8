use std::fs;

use podfate_manifests::read_paths;

use crate::problems;

#[test]
fn a_folder_gives_its_manifests_in_order_of_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["b.yml", "a/z.JSON", "c.yaml", "README.md", ".git/x.yaml", ".podfate.yaml"] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!(r#"{{"kind": "{name}"}}"#)).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), folder.path().join("a/loop")).unwrap();
    let input = read_paths([folder.path().to_owned(), folder.path().join("README.md")]);
    let kinds: Vec<_> = input.objects.iter().filter_map(|object| object.kind()).collect();
    assert_eq!(kinds, ["a/z.JSON", "b.yml", "c.yaml", "README.md"]);
    assert_eq!(input.problems, []);
}

#[test]
fn a_missing_file_and_an_empty_folder_are_problems() {
    let folder = tempfile::tempdir().unwrap();
    let problems = problems(&read_paths([folder.path().join("gone.yaml"), folder.path().to_owned()]));
    assert!(problems[0].contains("gone.yaml: "), "{problems:?}");
    assert!(problems[1].ends_with("the folder holds no .yaml, .yml or .json file"), "{problems:?}");
}
