//! The format that the name after `-o` stands for.

use std::str::FromStr;

use crate::session::{Failure, RunArgs};
use clap::Args;
use knighttour::{Format, Problem};

/// Extensions that are not the name of their format.
const ALIASES: [(&str, &str); 8] = [
    ("lp", "asp"),
    ("tour", "tsplib"),
    ("col", "dimacs"),
    ("gv", "dot"),
    ("htm", "html"),
    ("tex", "tikz"),
    ("nc", "gcode"),
    ("ngc", "gcode"),
];
/// Formats that some command writes, and then well-known ones that none does. Any other extension, such as `txt`,
/// says nothing.
const FORMATS: &str = "asp grid csv algebraic index json tsplib dot dimacs hcp svg png pdf ps eps gif html tikz gcode \
                       jpg jpeg webp bmp tif tiff xls xlsx ods docx tsv xml yaml yml graphml gml cnf gz xz zip hpgl dxf";

impl RunArgs {
    /// The format that was asked for, or else that of the output's extension, if it has a known one. It is an error if
    /// that is no `T`, as the file's name would then lie.
    pub fn format<T: FromStr>(&self, asked: Option<T>) -> Result<Option<T>, Failure> {
        match self.named_format() {
            Some(name) if asked.is_none() => name.parse().map(Some).map_err(|_| self.cannot_write(name)),
            _ => Ok(asked),
        }
    }

    /// For an answer that has only one form, which is also valid in these formats.
    pub fn check_format(&self, formats: &[&str]) -> Result<(), Failure> {
        match self.named_format() {
            Some(name) if !formats.contains(&name) => Err(self.cannot_write(name)),
            _ => Ok(()),
        }
    }

    fn named_format(&self) -> Option<&'static str> {
        let extension = self.output.as_ref()?.extension()?.to_str()?.to_ascii_lowercase();
        let name = ALIASES.iter().find(|alias| alias.0 == extension).map_or(&*extension, |alias| alias.1);
        FORMATS.split_whitespace().find(|&format| format == name)
    }

    fn cannot_write(&self, format: &str) -> Failure {
        let path = self.output.clone().unwrap_or_default();
        let advice = match format.parse::<knighttour::PictureFormat>() {
            Ok(_) => "for a picture use `knighttour draw`; for text end the name in .txt",
            Err(_) => "end the name in .txt, or in a format that --help lists",
        };
        Failure::Usage(format!(
            "{} names the format {format}, which this answer cannot be written in\nhelp: {advice}",
            path.display()
        ))
    }
}

#[derive(Args)]
pub struct FormatArgs {
    /// The notation to write [default: by the extension of -o; else vertices for a graph, or asp]
    #[arg(long, ignore_case = true, value_parser = crate::input::formats())]
    format: Option<Format>,
}

impl FormatArgs {
    pub fn chosen(&self, run: &RunArgs) -> Result<Option<Format>, Failure> {
        run.format(self.format)
    }

    pub fn for_problem(&self, run: &RunArgs, problem: &Problem) -> Result<Format, Failure> {
        Ok(self.chosen(run)?.unwrap_or(if problem.is_graph() { Format::Vertices } else { Format::Asp }))
    }
}
