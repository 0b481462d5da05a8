//! The model's files: pinned by checksum, and kept in the Hugging Face cache that other tools share.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use futures::TryStreamExt;
use hf_hub::HFClient;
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
    http::install_crypto();
    let cache = hf_hub::resolve_cache_dir();
    let folder = cache.join(format!("models--{OWNER}--{MODEL}/snapshots/{REVISION}"));
    let files = [CONFIG, TEMPLATE, TOKENIZER, WEIGHTS];
    fetch_into(&folder, &files, HFClient::builder(), progress).await.with_context(|| {
        format!(
            "cannot download {OWNER}/{MODEL} ({} MB) to {}; check the connection and the free \
             space, or set HF_ENDPOINT to a mirror or HF_HOME to another folder",
            files.iter().map(|file| file.bytes).sum::<u64>() / 1_000_000,
            cache.display(),
        )
    })?;
    Ok(Files(folder))
}

async fn fetch_into(
    folder: &Path,
    files: &[Pinned],
    hub: hf_hub::HFClientBuilder,
    progress: Download<'_>,
) -> anyhow::Result<()> {
    let is_whole =
        |file: &Pinned| fs::metadata(folder.join(file.name)).is_ok_and(|m| m.len() == file.bytes);
    let missing: Vec<&Pinned> = files.iter().filter(|file| !is_whole(file)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    let repository = anonymous(hub)?.model(OWNER, MODEL);
    let total_bytes = missing.iter().map(|file| file.bytes).sum();
    let mut done_bytes = 0;
    for file in missing {
        progress(DownloadStep { what: MODEL, done_bytes, total_bytes });
        // `download_file` goes through Xet, which sends telemetry, and checks no checksum.
        let request = repository.download_file_stream().filename(file.name).revision(REVISION);
        let (_, mut body) = request.send().await?;
        let mut partial = tempfile::NamedTempFile::new_in(folder)?;
        // Held in memory, so that a killed download leaves no large file behind.
        let mut bytes = Vec::with_capacity(file.bytes as usize);
        while let Some(chunk) = body.try_next().await? {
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

/// The model is public, so the user's Hugging Face token stays at home.
fn anonymous(hub: hf_hub::HFClientBuilder) -> anyhow::Result<HFClient> {
    // Not `http::client`: the hub serves its files by a redirect.
    let client = reqwest::Client::builder()
        .user_agent(concat!("callgauge/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(http::CONNECT_TIMEOUT)
        .read_timeout(STALL_TIMEOUT)
        .build()?;
    // hf-hub looks a token up unless it is given one, and sends none that is no valid header.
    Ok(hub.client(client).token("\n").retry_max_attempts(2).build()?)
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use wiremock::{Mock, MockServer, ResponseTemplate, matchers};

    use super::*;

    const ABC: Pinned =
        pin("abc.txt", 3, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

    /// Answers as the real hub does: with a redirect that also offers Xet.
    async fn hub_serving(body: &str) -> MockServer {
        let server = MockServer::start().await;
        let redirect = ResponseTemplate::new(302)
            .insert_header("location", format!("{}/cdn", server.uri()))
            .insert_header("x-xet-hash", "0".repeat(64));
        let pinned = matchers::path(format!("/{OWNER}/{MODEL}/resolve/{REVISION}/abc.txt"));
        Mock::given(pinned).respond_with(redirect).mount(&server).await;
        let file = ResponseTemplate::new(200).set_body_string(body);
        Mock::given(matchers::path("/cdn")).respond_with(file).mount(&server).await;
        server
    }

    async fn fetch_abc(hub: &MockServer, folder: &Path) -> anyhow::Result<Vec<(u64, u64)>> {
        http::install_crypto();
        let steps = Mutex::new(Vec::new());
        let follow = |step: DownloadStep<'_>| {
            steps.lock().unwrap().push((step.done_bytes, step.total_bytes));
        };
        let client = HFClient::builder().endpoint(hub.uri()).token("the-users-token");
        fetch_into(folder, &[ABC], client, &follow).await?;
        Ok(steps.into_inner().unwrap())
    }

    #[tokio::test]
    async fn a_file_is_downloaded_once_without_a_token_or_xet() {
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
