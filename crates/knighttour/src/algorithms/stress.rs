//! Drawing a graph so that distances in the plane match those in the graph: pivot MDS (Brandes and Pich, 2006) for a
//! start, and then stress majorization with the same pivots (Ortmann, Klimenta and Brandes, 2016).

use super::adjacency::Lists;
use crate::options::{Control, Stopped};

type Point = [f32; 2];

/// There are as many pivots as give about so many distances in all, within these bounds.
const DISTANCES: usize = 600_000;
const PIVOTS: [usize; 2] = [8, 120];
const POWER_ITERATIONS: usize = 16;
const SWEEPS: usize = 40;

/// A position for each vertex, at which an edge is about 1 long. Each edge is listed at both ends.
pub(crate) fn layout(graph: &Lists<u32>, control: &Control) -> Result<Vec<Point>, Stopped> {
    let count = graph.key_count();
    let (pivots, distances) = pivots(graph, (DISTANCES / count).clamp(PIVOTS[0], PIVOTS[1]).min(count), control)?;
    let mut places = pivot_mds(&distances, control)?;
    let lengths = (0..count).flat_map(|one| graph.of(one as u32).iter().map(move |&other| [one, other as usize]));
    let (sum, edges) = lengths
        .fold((0.0, 0.0), |(sum, edges), ends| (sum + f64::from(apart(ends.map(|end| places[end])).1), edges + 1.0));
    let scale = if sum > 0.0 { (edges / sum) as f32 } else { 1.0 };
    for (vertex, place) in places.iter_mut().enumerate() {
        // Vertices with the same distances to all pivots would otherwise stay on one another.
        *place = [0, 1].map(|axis| scale * place[axis] + 0.2 * scattered(2 * vertex + axis));
    }
    // A pivot stands for the vertices round it.
    let region = count as f32 / pivots.len() as f32;
    for _ in 0..SWEEPS {
        control.check()?;
        for vertex in 0..count {
            let near = graph.of(vertex as u32).iter().map(|&other| (other as usize, 1.0));
            let far =
                pivots.iter().zip(&distances).map(|(&pivot, row)| (pivot, row[vertex])).filter(|each| each.1 > 1.0);
            let (mut sum, mut total) = ([0.0; 2], 0.0);
            for (other, due) in near.chain(far) {
                let weight = (due * due / 4.0).clamp(1.0, region) / (due * due);
                let (way, length) = apart([places[other], places[vertex]]);
                sum =
                    [0, 1].map(|axis| sum[axis] + weight * (places[other][axis] + due * way[axis] / length.max(1e-6)));
                total += weight;
            }
            if total > 0.0 {
                places[vertex] = sum.map(|sum| sum / total);
            }
        }
    }
    Ok(places)
}

/// From the one to the other, and how far that is.
pub(crate) fn apart([one, other]: [Point; 2]) -> (Point, f32) {
    let way = [other[0] - one[0], other[1] - one[1]];
    (way, (way[0] * way[0] + way[1] * way[1]).sqrt())
}

/// From -0.5 to 0.5, with no pattern that a graph would share.
fn scattered(number: usize) -> f32 {
    let mixed = (number as u32 + 1).wrapping_mul(0x9E37_79B9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 16) as f32 / 65536.0 - 0.5
}

/// Each pivot is as far as can be from the earlier ones. Another component lies just beyond the farthest vertex.
fn pivots(graph: &Lists<u32>, wanted: usize, control: &Control) -> Result<(Vec<usize>, Vec<Vec<f32>>), Stopped> {
    let (mut pivots, mut rows, mut nearest) = (Vec::new(), Vec::new(), vec![f32::INFINITY; graph.key_count()]);
    while pivots.len() < wanted {
        control.check()?;
        let pivot =
            (0..nearest.len()).rev().max_by(|&one, &other| nearest[one].total_cmp(&nearest[other])).unwrap_or(0);
        let (mut row, mut queue, mut done) = (vec![f32::INFINITY; nearest.len()], vec![pivot as u32], 0);
        row[pivot] = 0.0;
        while let Some(&vertex) = queue.get(done) {
            for &other in graph.of(vertex) {
                if row[other as usize].is_infinite() {
                    row[other as usize] = row[vertex as usize] + 1.0;
                    queue.push(other);
                }
            }
            done += 1;
        }
        nearest.iter_mut().zip(&row).for_each(|(nearest, &own)| *nearest = nearest.min(own));
        pivots.push(pivot);
        rows.push(row);
    }
    let beyond = 1.5 + rows.iter().flatten().copied().filter(|distance| distance.is_finite()).fold(0.0, f32::max);
    rows.iter_mut().flatten().for_each(|distance| *distance = distance.min(beyond));
    Ok((pivots, rows))
}

/// The two leading singular vectors of the squared distances, once their rows and columns have a mean of 0.
fn pivot_mds(distances: &[Vec<f32>], control: &Control) -> Result<Vec<Point>, Stopped> {
    let (count, mut rows) = (distances[0].len(), Vec::<Vec<f64>>::new());
    for row in distances {
        let squares = || row.iter().map(|&distance| f64::from(distance) * f64::from(distance));
        let mean = squares().sum::<f64>() / count as f64;
        rows.push(squares().map(|square| square - mean).collect());
    }
    for vertex in 0..count {
        let mean = rows.iter().map(|row| row[vertex]).sum::<f64>() / rows.len() as f64;
        rows.iter_mut().for_each(|row| row[vertex] -= mean);
    }
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
    let add =
        |sum: &mut [f64], times: f64, row: &[f64]| sum.iter_mut().zip(row).for_each(|(sum, each)| *sum += times * each);
    let (mut axes, mut lengths) = (Vec::<Vec<f64>>::new(), [0.0; 2]);
    for (number, length) in lengths.iter_mut().enumerate() {
        let mut axis: Vec<f64> = (0..count).map(|vertex| scattered(2 * vertex + number).into()).collect();
        for _ in 0..POWER_ITERATIONS {
            control.check()?;
            let mut next = vec![0.0; count];
            rows.iter().for_each(|row| add(&mut next, dot(row, &axis), row));
            for earlier in &axes {
                let overlap = dot(&next, earlier);
                add(&mut next, -overlap, earlier);
            }
            *length = dot(&next, &next).sqrt().max(f64::MIN_POSITIVE);
            axis = next.into_iter().map(|each| each / *length).collect();
        }
        axes.push(axis);
    }
    let scales = lengths.map(|length| (length / lengths[0]).sqrt().sqrt());
    Ok((0..count).map(|vertex| [0, 1].map(|axis| (axes[axis][vertex] * scales[axis]) as f32)).collect())
}
