//! Each limit of docs/images.md: the largest image is read and the next is refused, both within caps.

use std::io::{self, Read};

use anyhow::Result;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tar::{Builder, Header};

use crate::common::Folder;
use crate::trials::{MEBIBYTES, Trials};

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: 'app:1'}]}}";
const CONFIG: &str = r#"{"os": "linux", "architecture": "amd64", "config": {"Cmd": ["/app"]}}"#;
const LONGEST_PATH: usize = 4096;

/// Writes an image with this much of something, and gives its descriptor.
type Image = fn(&Layout, usize) -> Value;

const LIMITS: &[(&str, usize, &str, Image)] = &[
    ("a config of 8 MiB", 8 << 20, "limit of 8 MiB", |layout, size| {
        layout.manifest(&(CONFIG.to_owned() + &" ".repeat(size - CONFIG.len())), &[])
    }),
    ("256 manifests", 256, "more than 256", |layout, count| layout.index(vec![layout.image(&[]); count])),
    ("indexes 3 deep", 3, "more than 3 deep", |layout, depth| {
        (0..depth).fold(layout.image(&[]), |inner, _| layout.index(vec![inner]))
    }),
    ("1,000 layers", 1000, "more than 1000", |layout, count| layout.image(&vec![files(["a".into()]); count])),
    ("a path of 4,096 bytes", LONGEST_PATH, "4096 bytes", |layout, length| {
        layout.image(&[files(["a".repeat(length)])])
    }),
    ("2,000,000 files", 2_000_000, "2000000 files", |layout, count| {
        layout.image(&[files((0..count).map(|number| number.to_string()))])
    }),
    // A name is kept with its leading slash.
    ("512 MiB of names", (512 << 20) / LONGEST_PATH, "limit of 512 MiB", |layout, count| {
        layout.image(&[files((0..count).map(|number| format!("{number:0width$}", width = LONGEST_PATH - 1)))])
    }),
    ("64 GiB unpacked", 64 << 10, "limit of 64 GiB", |layout, mebibytes| layout.image(&[zeros(mebibytes)])),
];

pub fn run() -> Result<()> {
    let mut trials = Trials::in_folder(Folder::with(&[("input", POD)]));
    for (name, most, complaint, image) in LIMITS {
        for (size, complaint) in [(*most, None), (most + 1, Some(*complaint))] {
            let mut top = image(&Layout(&trials.folder), size);
            top["annotations"] = json!({"io.containerd.image.name": "docker.io/library/app:1"});
            trials.folder.write("image/index.json", json!({"manifests": [top]}).to_string());
            trials.folder.write("image/oci-layout", "{}");
            trials.attempt(name, &["images", "-", "--files", "--offline", "--archive=image"], complaint, MEBIBYTES)?;
        }
    }
    trials.conclude()
}

/// An OCI layout in the folder `image`.
struct Layout<'a>(&'a Folder);

impl Layout<'_> {
    fn blob(&self, bytes: impl AsRef<[u8]>) -> Value {
        let hex = format!("{:x}", Sha256::digest(&bytes));
        self.0.write(&format!("image/blobs/sha256/{hex}"), bytes);
        json!({"digest": format!("sha256:{hex}")})
    }

    fn index(&self, manifests: Vec<Value>) -> Value {
        self.blob(json!({"manifests": manifests}).to_string())
    }

    fn manifest(&self, config: &str, layers: &[Vec<u8>]) -> Value {
        let mut config = self.blob(config);
        config["mediaType"] = json!("application/vnd.oci.image.config.v1+json");
        self.blob(
            json!({"config": config, "layers": Vec::from_iter(layers.iter().map(|it| self.blob(it)))}).to_string(),
        )
    }

    fn image(&self, layers: &[Vec<u8>]) -> Value {
        self.manifest(CONFIG, layers)
    }
}

fn header(size: u64) -> Header {
    let mut header = Header::new_gnu();
    header.set_size(size);
    header
}

/// A layer of empty files.
fn files(names: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut tar = Builder::new(zstd::Encoder::new(Vec::new(), 1).unwrap());
    names.into_iter().for_each(|name| tar.append_data(&mut header(0), name, io::empty()).unwrap());
    tar.into_inner().unwrap().finish().unwrap()
}

/// A layer of one file. Frames may follow each other, so each mebibyte need not be compressed anew.
fn zeros(mebibytes: usize) -> Vec<u8> {
    let mut header = header((mebibytes as u64) << 20);
    header.set_path("zeros").unwrap();
    header.set_cksum();
    let mut layer = zstd::encode_all(&header.as_bytes()[..], 1).unwrap();
    layer.extend(zstd::encode_all(io::repeat(0).take(1 << 20), 1).unwrap().repeat(mebibytes));
    layer
}
