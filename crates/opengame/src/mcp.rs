#[derive(Debug, clap::Args)]
pub struct Options {}

pub fn run(_: Options) -> anyhow::Result<crate::answer::Answer> {
    anyhow::bail!("not built yet")
}
