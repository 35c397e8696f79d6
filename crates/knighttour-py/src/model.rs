//! Problems and tours as Python objects, and everything smaller as tuples.

use std::path::PathBuf;

use knighttour::{Error, Leaper, Move, ProblemBuilder, Size, Source, Spec, Square, SquareName};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{InputError, os_error, raised};
use crate::job::Job;

pub type Pair = (i32, i32);

pub fn pair(square: Square) -> Pair {
    (square.row(), square.column())
}

pub fn pairs(moves: impl IntoIterator<Item = Move>) -> Vec<(Pair, Pair)> {
    moves.into_iter().map(|step| (pair(step.from()), pair(step.to()))).collect()
}

pub fn on_pairs<T>(cells: impl IntoIterator<Item = (Square, T)>) -> Vec<(Pair, T)> {
    cells.into_iter().map(|(square, content)| (pair(square), content)).collect()
}

#[derive(FromPyObject)]
pub enum Name {
    Text(String),
    Pair([i32; 2]),
}

impl Name {
    pub fn parsed(&self) -> Result<SquareName, Error> {
        match self {
            Self::Text(text) => text.parse(),
            Self::Pair([row, column]) => Ok(Square::new(*row, *column).into()),
        }
    }
}

#[derive(FromPyObject)]
pub enum Path {
    Text(String),
    Squares(Vec<Name>),
}

impl Path {
    pub fn parsed(&self, problem: &knighttour::Problem) -> Result<Vec<SquareName>, Error> {
        match self {
            Self::Text(text) => problem.path(text),
            Self::Squares(squares) => squares.iter().map(Name::parsed).collect(),
        }
    }
}

/// A file that has been read.
#[pyclass(frozen)]
pub struct File(Source);

#[pymethods]
impl File {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let file = py.detach(|| std::fs::File::open(&path)).map_err(|error| os_error(error, &path))?;
        py.detach(|| Source::read_file(path.display().to_string(), file)).map(Self).map_err(raised)
    }
}

#[derive(FromPyObject)]
enum Input {
    File(Py<File>),
    Text(PyBackedBytes),
}

/// A problem that the rest adds to, the inputs, and the library's `Spec` as JSON.
#[derive(FromPyObject)]
pub struct Description(Option<Py<Problem>>, Vec<Input>, Specification);

struct Specification(Spec);

impl FromPyObject<'_, '_> for Specification {
    type Error = PyErr;

    fn extract(json: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        serde_json::from_str(&json.extract::<String>()?)
            .map(Self)
            .map_err(|error| PyTypeError::new_err(error.to_string()))
    }
}

impl Description {
    pub fn builder(&self) -> Result<ProblemBuilder, Error> {
        let Self(base, inputs, Specification(spec)) = self;
        let mut builder = base.as_ref().map_or_else(ProblemBuilder::new, |base| base.get().0.clone().into());
        builder.specify(spec.clone())?;
        for input in inputs {
            match input {
                Input::Text(bytes) => builder.read(&Source::new("<input>", &**bytes))?,
                Input::File(file) => builder.read(&file.get().0)?,
            };
        }
        Ok(builder)
    }
}

#[pyclass(frozen, eq, hash, str = "{0}")]
#[derive(PartialEq, Eq, Hash)]
pub struct Problem(pub knighttour::Problem);

#[pymethods]
impl Problem {
    #[staticmethod]
    fn build(py: Python<'_>, description: Description) -> PyResult<(Self, Vec<String>)> {
        if let Some(size) =
            description.2.0.size.as_ref().filter(|size| !Size::is_spelt_by(size.trim()) && !size.starts_with('-'))
            && let Err(error) = size.parse::<Size>()
        {
            return Err(InputError::new_err(format!(
                "{error}; Problem.parse reads facts and masks, and a file is given as a pathlib.Path"
            )));
        }
        let build = |mut builder: ProblemBuilder| Ok((Self(builder.build()?), builder.warnings().to_vec()));
        py.detach(|| description.builder().and_then(build)).map_err(raised)
    }

    #[staticmethod]
    fn read_each(py: Python<'_>, description: Description, file: &File) -> PyResult<Vec<Self>> {
        let each =
            || description.builder()?.read_each(&file.0)?.iter_mut().map(|builder| builder.build().map(Self)).collect();
        py.detach::<Result<_, Error>, _>(each).map_err(raised)
    }

    fn cells(&self) -> String {
        self.0.cells().to_string()
    }

    fn kind(&self) -> Option<String> {
        self.0.kind().map(|kind| kind.to_string())
    }

    fn walls(&self) -> Vec<(Pair, Pair)> {
        self.0.walls().into_iter().map(|wall| (pair(wall.from()), pair(wall.to()))).collect()
    }

    fn size(&self) -> (u32, u32) {
        (self.0.rows(), self.0.columns())
    }

    fn leapers(&self) -> Vec<Pair> {
        self.0.leapers().map(Leaper::lengths).collect()
    }

    fn surface(&self) -> String {
        self.0.surface().to_string()
    }

    fn symmetry(&self) -> Option<String> {
        self.0.symmetry().map(|symmetry| symmetry.to_string())
    }

    fn layers(&self) -> u32 {
        self.0.layers()
    }

    fn is_graph(&self) -> bool {
        self.0.is_graph()
    }

    fn vertex_names(&self) -> Vec<String> {
        self.0.vertex_names()
    }

    fn positions(&self) -> Vec<(f32, f32)> {
        self.0.spec().positions.into_iter().map(Into::into).collect()
    }

    fn with_row_as_graph(&self) -> Self {
        Self(self.0.clone().with_row_as_graph())
    }

    fn moves_from(&self, square: Pair) -> Vec<Pair> {
        self.0.moves_from(Square::new(square.0, square.1)).into_iter().map(pair).collect()
    }

    /// The keys of the constraints that it has.
    fn constraints(&self) -> Vec<String> {
        self.0.spec().constraints.into_keys().collect()
    }

    fn is_flat(&self) -> bool {
        self.0.is_flat()
    }

    fn has_sums(&self) -> bool {
        self.0.has_sums()
    }

    /// The arguments of a constraint's facts, one after another.
    fn numbers(&self, key: &str) -> Vec<i32> {
        self.0.spec().numbers(key).into()
    }

    /// Whether a constraint without arguments holds.
    fn has(&self, key: &str) -> bool {
        self.0.spec().constraints.contains_key(key)
    }

    fn ends(&self) -> (bool, Option<Pair>, Option<Pair>) {
        (self.0.is_open(), self.0.start().map(pair), self.0.end().map(pair))
    }

    fn graph(&self, py: Python<'_>, format: &str, job: &Job) -> PyResult<Vec<u8>> {
        let mut buffer = job.buffer();
        job.run(py, |_| self.0.write_graph(format.parse()?, &mut buffer))?;
        Ok(buffer.bytes)
    }
}

/// Those of the rows, the columns and the diagonals; and whether the tour is semi-magic, and magic.
type Sums = (Vec<u64>, Vec<u64>, Option<(u64, u64)>, bool, bool);

#[pyclass(frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Tour(pub knighttour::Tour);

#[pymethods]
impl Tour {
    /// The inverse of `packed`.
    #[new]
    fn new(problem: &Problem, closed: bool, packed: &[u8]) -> PyResult<Self> {
        let (numbers, _) = packed.as_chunks::<4>();
        let squares =
            numbers.chunks_exact(2).map(|pair| Square::new(i32::from_le_bytes(pair[0]), i32::from_le_bytes(pair[1])));
        let tour = knighttour::Tour::new(problem.0.rows(), problem.0.columns(), closed, squares).map_err(raised)?;
        Ok(Self(problem.0.named(tour)))
    }

    /// The row and column of each square, as little-endian 32-bit integers.
    fn packed(&self) -> Vec<u8> {
        self.0.squares().flat_map(|square| [square.row(), square.column()]).flat_map(i32::to_le_bytes).collect()
    }

    fn vertices(&self) -> Option<Vec<String>> {
        self.0.vertices()
    }

    fn closed(&self) -> bool {
        self.0.is_closed()
    }

    fn length(&self) -> usize {
        self.0.squares().len()
    }

    fn squares(&self, first: usize, count: usize) -> Vec<Pair> {
        self.0.squares().skip(first).take(count).map(pair).collect()
    }

    fn position(&self, square: Name) -> PyResult<Option<usize>> {
        let wanted = square.parsed().map_err(raised)?.within(self.0.rows(), self.0.columns());
        Ok(self.0.squares().position(|square| square == wanted))
    }

    fn format(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        py.detach(|| format.parse().map(|format| self.0.format(format))).map_err(raised)
    }

    fn sums(&self, py: Python<'_>) -> Sums {
        let sums = py.detach(|| self.0.sums());
        (
            sums.rows().into(),
            sums.columns().into(),
            sums.diagonals().map(Into::into),
            sums.is_semi_magic(),
            sums.is_magic(),
        )
    }

    fn shape(&self, py: Python<'_>) -> (u64, u64, Vec<String>) {
        py.detach(|| {
            (self.0.turns(), self.0.crossings(), self.0.symmetries().iter().map(ToString::to_string).collect())
        })
    }
}

#[pyclass(frozen)]
pub struct Construction(pub knighttour::Construction);

#[pymethods]
impl Construction {
    fn length(&self) -> u64 {
        self.0.step_count()
    }

    fn squares(&self, first: u64, count: u64) -> Vec<Pair> {
        self.0.squares(first + 1..=first + count).map(pair).collect()
    }

    fn position(&self, square: Name) -> PyResult<Option<u64>> {
        Ok(self.0.step(square.parsed().map_err(raised)?.within(self.0.rows(), self.0.columns())).map(|step| step - 1))
    }

    fn to_tour(&self, py: Python<'_>) -> PyResult<Tour> {
        py.detach(|| self.0.to_tour()).map(Tour).map_err(raised)
    }
}
