//! The model's files: pinned by checksum, and kept in the Hugging Face cache that other tools share.
//! hf-hub is not used: it cannot resume, ignores `HF_HUB_OFFLINE`, and always builds Xet in.

use std::fs;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use backon::{ConstantBuilder, Retryable};
use reqwest::StatusCode;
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
    pub fn read<T>(&self, file: &Pinned, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
        let path = self.0.join(file.name);
        fs::read(&path).map_err(anyhow::Error::from).and_then(parse).with_context(|| {
            format!("cannot load {}; delete it to have it downloaded again", path.display())
        })
    }
}

/// Downloads the files that the cache lacks. With none missing, nothing is contacted.
pub async fn fetch(progress: Download<'_>) -> Result<Files> {
    let cache = cache_folder().context("cannot find a folder for the model; set HF_HOME")?;
    let folder = cache.join(format!("models--{OWNER}--{MODEL}/snapshots/{REVISION}"));
    let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
    let offline = std::env::var("HF_HUB_OFFLINE").unwrap_or_default().to_lowercase();
    let files = [CONFIG, TEMPLATE, TOKENIZER, WEIGHTS];
    let total_bytes = files.iter().map(|file| file.bytes).sum::<u64>();
    let what = format!("{OWNER}/{MODEL} ({} MB)", total_bytes / 1_000_000);
    for (at, file) in files.iter().enumerate().filter(|(_, file)| !file.is_in(&folder)) {
        ensure!(
            !["1", "on", "yes", "true"].contains(&offline.as_str()),
            "{what} is not in {}; unset HF_HUB_OFFLINE to download it",
            cache.display()
        );
        let url = format!("{}/{OWNER}/{MODEL}/resolve/{REVISION}/", hub.trim_end_matches('/'));
        let before: u64 = files[..at].iter().map(|file| file.bytes).sum();
        let step =
            |bytes| progress(DownloadStep { what: MODEL, done_bytes: before + bytes, total_bytes });
        let resumed = (|| file.download(&url, &folder, &step)).retry(ConstantBuilder::new());
        resumed.when(|error| error.is::<reqwest::Error>()).await.with_context(|| {
            format!(
                "cannot download {what} to {}; check the connection and the free space, or set \
                 HF_ENDPOINT to a mirror or HF_HOME to another folder",
                cache.display()
            )
        })?;
    }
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

impl Pinned {
    fn is_in(&self, folder: &Path) -> bool {
        fs::metadata(folder.join(self.name)).is_ok_and(|found| found.len() == self.bytes)
    }

    /// Carries on from what an earlier attempt left in `NAME.incomplete`.
    async fn download(&self, from: &str, folder: &Path, step: &(dyn Fn(u64) + Sync)) -> Result<()> {
        let Self { name, bytes, sha256 } = *self;
        fs::create_dir_all(folder)?;
        let path = folder.join(format!("{name}.incomplete"));
        let mut partial = fs::File::options().read(true).append(true).create(true).open(&path)?;
        while matches!(partial.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            step(partial.metadata()?.len());
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        if self.is_in(folder) {
            return Ok(());
        }
        let mut done = partial.metadata()?.len();
        if done < bytes {
            let url = format!("{from}{name}").parse().context("HF_ENDPOINT is not a URL")?;
            // The hub serves its files by a redirect. The model is public, so no token is sent.
            let client = http::client(&url).redirect(reqwest::redirect::Policy::default());
            let get = client.read_timeout(STALL_TIMEOUT).build()?.get(url);
            let sent = get.header("range", format!("bytes={done}-")).send().await;
            let mut body = sent?.error_for_status()?;
            if body.status() != StatusCode::PARTIAL_CONTENT {
                done = 0;
                partial.set_len(0)?;
            }
            while let Some(chunk) = body.chunk().await?.filter(|_| done <= bytes) {
                partial.write_all(&chunk)?;
                done += chunk.len() as u64;
                step(done.min(bytes));
            }
        }
        partial.rewind()?;
        let (mut written, mut hash) = (BufReader::new(&partial), Sha256::new());
        while let block @ [_, ..] = written.fill_buf()? {
            hash.update(block);
            written.consume(written.buffer().len());
        }
        let found: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        if found != sha256 {
            partial.set_len(0)?;
        }
        ensure!(found == sha256, "{name} arrived with the wrong checksum");
        Ok(fs::rename(path, folder.join(name))?)
    }
}

#[cfg(test)]
mod tests {
    use wiremock::{Mock, MockServer, ResponseTemplate, matchers};

    use super::*;

    const ABC: Pinned =
        pin("abc", 3, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

    #[tokio::test]
    async fn a_download_resumes_and_keeps_only_the_pinned_bytes() {
        for (status, body, is_kept) in
            [(206, "bc", true), (200, "abc", true), (206, "bd", false), (200, "<html>", false)]
        {
            let (hub, folder) = (MockServer::start().await, tempfile::tempdir().unwrap());
            let redirect = ResponseTemplate::new(302).insert_header("location", "/cdn");
            Mock::given(matchers::path("/abc")).respond_with(redirect).mount(&hub).await;
            let rest = ResponseTemplate::new(status).set_body_string(body);
            Mock::given(matchers::header("range", "bytes=1-")).respond_with(rest).mount(&hub).await;
            fs::write(folder.path().join("abc.incomplete"), "a").unwrap();
            let done = ABC.download(&format!("{}/", hub.uri()), folder.path(), &|_| {}).await;
            let read = |name| fs::read_to_string(folder.path().join(name)).unwrap_or_default();
            assert_eq!((done.is_ok(), read("abc") == "abc"), (is_kept, is_kept), "{body}");
            assert_eq!(read("abc.incomplete"), "");
        }
    }
}
