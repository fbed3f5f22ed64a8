//! Evaluates a Jsonnet file of an Argo CD Application with the `jsonnet` on the path.

use std::process::Command;
use std::sync::Arc;

use podfate_manifests::Input;
use serde_json::Value;

use crate::Context;
use crate::json::Lenient;
use crate::tools::{error_line, scratch};
use crate::trace::template::InTemplate;
use crate::tree::Location;
use crate::unjudged::{Cause, Result};

#[derive(Clone)]
pub struct Evaluation {
    pub file: Location,
    pub arguments: Vec<String>,
}

impl Evaluation {
    /// Builds the arguments for one file. `options` are the Application's, whose values go through `expand`.
    pub fn new(root: &Location, file: Location, options: &Value, expand: &dyn Fn(&str) -> String) -> Result<Self> {
        let mut arguments = Vec::new();
        for (key, flag) in [("extVars", "--ext"), ("tlas", "--tla")] {
            for variable in options[key].items() {
                arguments.push(format!("{flag}-{}", if variable["code"] == true { "code" } else { "str" }));
                arguments.push(format!(
                    "{}={}",
                    variable["name"].text(),
                    expand(&variable["value"].scalar().unwrap_or_default())
                ));
            }
        }
        for library in options["libs"].texts() {
            arguments.extend(["--jpath".into(), root.below(library)?.real().to_string_lossy().into()]);
        }
        Ok(Self { file, arguments })
    }

    /// Evaluates the file. An import can name any file, so the program is confined to the repository.
    pub fn run(&self, context: &Context) -> Result<Input> {
        let (jsonnet, scratch, root) = (context.tools.find("jsonnet")?, scratch()?, self.file.root());
        let mut command = Command::new(&jsonnet.path);
        command.env_clear().args(&self.arguments).arg(self.file.real());
        let output = context.tools.run_confined(&mut command, &[&jsonnet], &root.readable(), scratch.path())?;
        if !output.succeeded {
            let words = error_line(&output.stderr).replace(&format!("{}/", root.real().display()), "");
            return Err(Cause::Broken.because(format_args!("jsonnet: {words}")));
        }
        let value: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let text: String =
            if value.is_array() { value.items().iter().map(Value::to_string).collect() } else { value.to_string() };
        let mut input = podfate_manifests::read_bytes(&format!("{} (rendered)", self.file.shown()), text);
        let origin = Arc::new(InTemplate::new(&*self.file.file()?, ""));
        input.objects.iter_mut().for_each(|object| object.set_origin(&self.file.parent().shown(), origin.clone()));
        Ok(input)
    }
}
