//! The model's files: pinned by checksum, and kept in the Hugging Face cache that other tools share.
//! hf-hub is not used: it downloads through Xet, which sends telemetry.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use sha2::{Digest, Sha256};

use crate::http;
use crate::model::{Download, DownloadStep};

const OWNER: &str = "ibm-granite";
const MODEL: &str = "granite-4.0-350m";
pub const REVISION: &str = "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2";

const STALL_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Pinned {
    name: &'static str,
    pub bytes: u64,
    sha256: &'static str,
}

const fn pin(name: &'static str, bytes: u64, sha256: &'static str) -> Pinned {
    Pinned { name, bytes, sha256 }
}

pub const CONFIG: Pinned =
    pin("config.json", 1_764, "089690e22b9eafadcdd385afa5b6f3ea2446674ff5398c71df23be059d7c795d");
pub const TEMPLATE: Pinned = pin(
    "chat_template.jinja",
    6_418,
    "9524df67b77a7b25a2dfee898f75b316a157eb9d855b51e32aeac79d7c8a83ce",
);
pub const TOKENIZER: Pinned = pin(
    "tokenizer.json",
    7_153_421,
    "e2bad66439538cb4d5a7580680932432ed9ece9d3b8577e675512bdf11599253",
);
pub const WEIGHTS: Pinned = pin(
    "model.safetensors",
    704_786_224,
    "21bc1ccaf0eb6a8a503addd93cb7422df71129de0a641a5525e4a665813b6dfc",
);

/// The folder that holds every pinned file.
pub struct Files(PathBuf);

impl Files {
    pub fn read<T>(
        &self,
        file: &Pinned,
        parse: impl FnOnce(Vec<u8>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let path = self.0.join(file.name);
        fs::read(&path).map_err(anyhow::Error::from).and_then(parse).with_context(|| {
            format!("cannot load {}; delete it to have it downloaded again", path.display())
        })
    }
}

/// Downloads the files that the cache lacks. With none missing, nothing is contacted.
pub async fn fetch(progress: Download<'_>) -> anyhow::Result<Files> {
    let cache = cache_folder().context("cannot find a folder for the model; set HF_HOME")?;
    let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
    let folder = cache.join(format!("models--{OWNER}--{MODEL}/snapshots/{REVISION}"));
    let files = [CONFIG, TEMPLATE, TOKENIZER, WEIGHTS];
    fetch_into(&folder, &files, hub.trim_end_matches('/'), progress).await.with_context(|| {
        format!(
            "cannot download {OWNER}/{MODEL} ({} MB) to {}; check the connection and the free \
             space, or set HF_ENDPOINT to a mirror or HF_HOME to another folder",
            files.iter().map(|file| file.bytes).sum::<u64>() / 1_000_000,
            cache.display(),
        )
    })?;
    Ok(Files(folder))
}

/// Where Hugging Face's own tools keep models.
fn cache_folder() -> Option<PathBuf> {
    let under = |name: &str, rest: &str| {
        Some(PathBuf::from(std::env::var_os(name).filter(|path| !path.is_empty())?).join(rest))
    };
    under("HF_HUB_CACHE", "")
        .or_else(|| under("HF_HOME", "hub"))
        .or_else(|| under("XDG_CACHE_HOME", "huggingface/hub"))
        .or_else(|| under("HOME", ".cache/huggingface/hub"))
}

async fn fetch_into(
    folder: &Path,
    files: &[Pinned],
    hub: &str,
    progress: Download<'_>,
) -> anyhow::Result<()> {
    let is_whole =
        |file: &Pinned| fs::metadata(folder.join(file.name)).is_ok_and(|m| m.len() == file.bytes);
    let missing: Vec<&Pinned> = files.iter().filter(|file| !is_whole(file)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    // The hub serves its files by a redirect. The model is public, so no token is sent.
    let client = http::client(&hub.parse().context("HF_ENDPOINT is not a URL")?)
        .redirect(reqwest::redirect::Policy::default())
        .read_timeout(STALL_TIMEOUT)
        .build()?;
    let total_bytes = missing.iter().map(|file| file.bytes).sum();
    let mut done_bytes = 0;
    for file in missing {
        progress(DownloadStep { what: MODEL, done_bytes, total_bytes });
        let url = format!("{hub}/{OWNER}/{MODEL}/resolve/{REVISION}/{}", file.name);
        let mut body = client.get(url).send().await?.error_for_status()?;
        let mut partial = tempfile::NamedTempFile::new_in(folder)?;
        // Held in memory, so that a killed download leaves no large file behind.
        let mut bytes = Vec::with_capacity(file.bytes as usize);
        while let Some(chunk) = body.chunk().await? {
            done_bytes += chunk.len() as u64;
            ensure!(done_bytes <= total_bytes, "{} is longer than it should be", file.name);
            bytes.extend_from_slice(&chunk);
            progress(DownloadStep { what: MODEL, done_bytes, total_bytes });
        }
        let found: String =
            Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        ensure!(found == file.sha256, "{} arrived with the wrong checksum", file.name);
        partial.write_all(&bytes)?;
        partial.persist(folder.join(file.name))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use wiremock::{Mock, MockServer, ResponseTemplate, matchers};

    use super::*;

    const ABC: Pinned =
        pin("abc.txt", 3, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

    /// Answers as the real hub does: with a redirect.
    async fn hub_serving(body: &str) -> MockServer {
        let server = MockServer::start().await;
        let redirect =
            ResponseTemplate::new(302).insert_header("location", format!("{}/cdn", server.uri()));
        let pinned = matchers::path(format!("/{OWNER}/{MODEL}/resolve/{REVISION}/abc.txt"));
        Mock::given(pinned).respond_with(redirect).mount(&server).await;
        let file = ResponseTemplate::new(200).set_body_string(body);
        Mock::given(matchers::path("/cdn")).respond_with(file).mount(&server).await;
        server
    }

    async fn fetch_abc(hub: &MockServer, folder: &Path) -> anyhow::Result<Vec<(u64, u64)>> {
        let steps = Mutex::new(Vec::new());
        let follow = |step: DownloadStep<'_>| {
            steps.lock().unwrap().push((step.done_bytes, step.total_bytes));
        };
        fetch_into(folder, &[ABC], &hub.uri(), &follow).await?;
        Ok(steps.into_inner().unwrap())
    }

    #[tokio::test]
    async fn a_file_is_downloaded_once_without_a_token() {
        let (hub, folder) = (hub_serving("abc").await, tempfile::tempdir().unwrap());
        fs::write(folder.path().join(ABC.name), "a").unwrap();
        assert_eq!(fetch_abc(&hub, folder.path()).await.unwrap(), [(0, 3), (3, 3)]);
        assert_eq!(fs::read(folder.path().join(ABC.name)).unwrap(), b"abc");
        let requests = hub.received_requests().await.unwrap();
        assert!(requests.iter().all(|request| !request.headers.contains_key("authorization")));

        assert_eq!(fetch_abc(&hub, folder.path()).await.unwrap(), []);
        assert_eq!(hub.received_requests().await.unwrap().len(), requests.len());
    }

    #[tokio::test]
    async fn other_bytes_than_the_pinned_ones_are_not_kept() {
        for (body, cause) in [("abd", "wrong checksum"), ("<html>Log in</html>", "longer")] {
            let (hub, folder) = (hub_serving(body).await, tempfile::tempdir().unwrap());
            let error = fetch_abc(&hub, folder.path()).await.unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        }
    }
}
