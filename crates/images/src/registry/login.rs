//! The user's login for a registry, from where Docker and Podman keep it.

use std::path::PathBuf;
use std::{env, fs};

use docker_credential::{CredentialRetrievalError, DockerCredential};
use serde_json::Value;

/// The name under which `docker login` stores Docker Hub's credentials.
const HUB_LOGIN: &str = "https://index.docker.io/v1/";
const HUB: &str = "index.docker.io";
/// Azure's registries, which hand out identity tokens, take one as the password of this user.
const TOKEN_USER: &str = "00000000-0000-0000-0000-000000000000";

pub enum Login {
    Password {
        user: String,
        password: String,
    },
    /// There is none. The words say why, if a source of logins is broken, and hold nothing that it printed.
    Anonymous {
        fault: Option<&'static str>,
    },
}

impl Login {
    /// Takes the first login that a source has. A broken source is passed over, since the image may be public.
    pub fn find(host: &str) -> Self {
        let mut fault = None;
        for config in configs() {
            let name = if host == HUB { HUB_LOGIN } else { host };
            match docker_credential::get_credential_from_reader(config.to_string().as_bytes(), name) {
                Ok(DockerCredential::UsernamePassword(user, password)) => return Self::Password { user, password },
                Ok(DockerCredential::IdentityToken(password)) => {
                    return Self::Password { user: TOKEN_USER.into(), password };
                }
                Err(error) => fault = fault.or(described(&error)),
            }
        }
        Self::Anonymous { fault }
    }
}

fn described(error: &CredentialRetrievalError) -> Option<&'static str> {
    use CredentialRetrievalError as Error;
    match error {
        Error::NoCredentialConfigured | Error::ConfigNotFound => None,
        // A helper also fails for a registry that it has nothing for.
        Error::HelperFailure { stdout, .. } if stdout.contains("credentials not found") => None,
        Error::HelperFailure { .. } | Error::MalformedHelperResponse => Some("its credential helper failed"),
        Error::HelperCommunicationError => Some("its credential helper could not be run"),
        _ => Some("its login in Docker's config is malformed"),
    }
}

/// The configs to look in, in Docker's order: its variable, the helpers of its file, the file itself. Then Podman's.
fn configs() -> Vec<Value> {
    let path = |name| env::var_os(name).map(PathBuf::from);
    let docker =
        path("DOCKER_CONFIG").or_else(|| Some(env::home_dir()?.join(".docker"))).map(|it| it.join("config.json"));
    let podman = path("REGISTRY_AUTH_FILE").or_else(|| Some(path("XDG_RUNTIME_DIR")?.join("containers/auth.json")));
    let files = [docker, podman].into_iter().flatten().filter_map(|file| fs::read_to_string(file).ok());
    let texts = env::var("DOCKER_AUTH_CONFIG").ok().into_iter().chain(files);
    let halves = |mut config: Value| {
        drop_empty_text(&mut config);
        let auths = config.as_object_mut().and_then(|fields| fields.remove("auths"));
        [config, serde_json::json!({"auths": auths})]
    };
    texts.filter_map(|text| serde_json::from_str(&text).ok()).flat_map(halves).collect()
}

/// To Docker an empty `credsStore` or `auth` is none.
fn drop_empty_text(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|_, field| field != "");
        fields.values_mut().for_each(drop_empty_text);
    }
}
