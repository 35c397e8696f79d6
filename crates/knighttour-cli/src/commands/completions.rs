//! The two commands that describe the others.

use std::io::Write;

use clap::Args;
use clap_complete::Shell;

use crate::session::{Exit, Manner, RunArgs, Session, Status};

/// Print shell completions
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour completions bash > knighttour.bash")]
pub struct Completions {
    /// The shell to complete for
    shell: Shell,
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour man > knighttour.1")]
pub struct Man {}

fn print(render: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Exit {
    Session::run(&RunArgs::default(), Manner::default(), |_, answer| {
        let mut text = Vec::new();
        render(&mut text)?;
        answer.write_all(&text)?;
        Ok(Status::Yes)
    })
}

impl Completions {
    pub fn run(&self, mut cli: clap::Command) -> Exit {
        print(|text| {
            clap_complete::generate(self.shell, &mut cli, "knighttour", text);
            Ok(())
        })
    }
}

impl Man {
    /// One page, with a section for each command.
    pub fn run(&self, cli: clap::Command) -> Exit {
        print(|text| {
            let mut cli = cli.disable_help_subcommand(true);
            cli.build();
            let page = clap_mangen::Man::new(cli.clone());
            page.render_title(text)?;
            page.render_name_section(text)?;
            page.render_synopsis_section(text)?;
            page.render_description_section(text)?;
            examples(&cli, text)?;
            for command in cli.get_subcommands() {
                let (page, mut section) = (clap_mangen::Man::new(command.clone()), Vec::new());
                page.render_synopsis_section(&mut section)?;
                page.render_description_section(&mut section)?;
                page.render_options_section(&mut section)?;
                write!(
                    text,
                    ".SH \"KNIGHTTOUR {}\"\n{}",
                    command.get_name().to_uppercase(),
                    String::from_utf8_lossy(&section).replace(".SH", ".SS")
                )?;
                examples(command, text)?;
            }
            Ok(())
        })
    }
}

fn examples(command: &clap::Command, text: &mut Vec<u8>) -> std::io::Result<()> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(text, ".PP\n.nf\n{}\n.fi", help.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))
}
