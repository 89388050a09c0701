//! The scenes that the lab offers to start from.

use crate::drawing;
use figure::{Figure, Role, link};
use maud::{Markup, html};
use std::path::Path;
use std::{fs, io};
use topics::lecture::Lecture;

/// A name, what to notice, and a scene.
pub type Card = [&'static str; 3];

const OWN: &[Card] = &[
    [
        "The bowl",
        "Every behaviour of the rate, with borders at ½ and 1.",
        "f=(w-3)^2&start=0&rate=0.1&window=-3,9",
    ],
    [
        "A line fit",
        "Two points, and the valley that their loss makes.",
        "data=1,3;2,5&start=0,0&rate=0.5&window=-1,4.5,-1,3",
    ],
    [
        "A narrow valley",
        "The steep direction sets the rate, and the gentle one sets the pace.",
        "f=x^2 + 25y^2&start=-4,1.5&rate=0.037&steps=60&window=-5,2,-2,2",
    ],
    [
        "A double well",
        "Raise the rate to see cycles of 2 and 4, then chaos.",
        "f=w^4 - 2w^2&start=0.3&rate=0.28&steps=40&window=-1.6,1.6&show=fates",
    ],
    [
        "A local minimum",
        "Starts to the left of −1 fall for ever.",
        "f=w^3 - 3w&start=2.2&rate=0.05&window=-2.8,2.8&show=stationary,fates",
    ],
    [
        "A plateau",
        "Far from the dip the slope is tiny, and so are the steps.",
        "f=1 - exp(-w^2)&start=2.2&rate=0.4&steps=40&window=-3.5,3.5",
    ],
    [
        "A kink",
        "The slope never shrinks, so the steps never do.",
        "f=|w|&start=2.3&rate=0.5&window=-3,3",
    ],
    [
        "A saddle",
        "Almost every start slides off, at any rate.",
        "f=u^2 + 4uv + v^2&start=1,0.8&rate=0.1&steps=20&window=-1.5,1.5,-1.5,1.5&show=stationary",
    ],
    [
        "Rosenbrock",
        "Finding the curved valley is quick. Following it is not.",
        "f=(1-x)^2 + 100(y-x^2)^2&start=-1.2,1.8&rate=0.001&steps=5000&window=-2,2,-0.6,2.4&loss=log",
    ],
    [
        "Himmelblau",
        "Four minima, and the start decides which.",
        "f=(x^2+y-11)^2 + (x+y^2-7)^2&start=-0.6,0.4&rate=0.01&window=-5,5,-5,5&show=stationary",
    ],
    [
        "Beale",
        "Cliffs on the corners, and a long flat run to (3, 0.5).",
        "f=(1.5-x+xy)^2 + (2.25-x+xy^2)^2 + (2.625-x+xy^3)^2&start=1,1.4&rate=0.02&steps=600&window=-1.5,4.5,-1.8,2&loss=log",
    ],
    [
        "Rastrigin",
        "A bowl full of dimples. Descent stays in the one it starts in.",
        "f=20 + x^2 + y^2 - 10cos(2 pi x) - 10cos(2 pi y)&start=1.4,1.35&rate=0.001&window=-1.7,1.7,-1.7,1.7&show=surface",
    ],
    [
        "The six-hump camel",
        "Six minima, of which only two are the lowest.",
        "f=(4 - 2.1x^2 + x^4/3)x^2 + xy + (4y^2 - 4)y^2&start=-1,-0.05&rate=0.04&steps=50&window=-2.1,2.1,-1.2,1.2&show=stationary",
    ],
    [
        "A line of minima",
        "Two copies of one feature. Each start ends somewhere else.",
        "f=(w1 + w2 - 2)^2&start=-1,0&rate=0.1&window=-2,4,-1.5,3.5&show=stationary",
    ],
    [
        "No minimum",
        "The loss nears zero for ever, and the run never stops.",
        "f=e^w&start=1.5&rate=0.2&steps=60&window=-4,2",
    ],
    [
        "A race",
        "Plain descent, momentum and Adam, each at a rate that suits it.",
        "f=(1-x)^2 + 10(y-x^2)^2&start=-1.2,1.8&rate=0.15&optimizer=adam&steps=300&pins=0.01:gd;0.006:momentum&window=-1.8,1.8,-0.6,2.4&loss=log",
    ],
    [
        "Mini-batches",
        "Two rows to a step arrive sooner than all twelve, and never quite settle.",
        "data=-1,-0.5;-0.7,0.5;-0.4,0.1;-0.2,1.3;0,0.6;0.3,1.9;0.6,1.4;0.9,2.9;1.2,2.3;1.5,3.6;1.8,3;2,4.4&start=-1.5,-1.5&rate=0.15&batch=2&steps=90&pins=0.6:batch(all)&window=-2,3.5,-2,2.6&loss=log&count=epochs",
    ],
    [
        "A fate map",
        "Every start, coloured by where Newton’s method takes it.",
        "f=(x^2+y-11)^2 + (x+y^2-7)^2&start=-1.5,2.2&rate=1&optimizer=newton&steps=12&window=-6,6,-5,5&show=basins",
    ],
    [
        "A classifier",
        "The widest band between two classes, and the points that hold it.",
        "points=2,4,1;4.5,1.5,1;4,4,1;5.5,3,1;3.2,5.1,1;1,1,-1;-0.5,1.5,-1;0,-0.5,-1;2,-1,-1;-1.2,0.2,-1&frame=-2.5,7,-1.9,5.9",
    ],
    [
        "A linear programme",
        "The lowest point is a corner, held by two of the five walls.",
        "f=-3x - 2y&constraints=x + y <= 4; x + 3y <= 9; 0 <= x <= 3; y >= 0&start=0,2&rate=0.15&window=-1,5,-1,4",
    ],
    [
        "Lasso and ridge",
        "Drag the free minimum. Only the diamond sets a weight to 0.",
        "f=(x - p)^2 + (y - q)^2&constraints=|x| + |y| <= 1&constants=p:2,q:0.5&window=-1.5,2.7,-1.6,2.2&show=free-minimum,beside&hide=start",
    ],
    [
        "A Gaussian kernel",
        "Raise γ, and the boundary breaks into islands.",
        "points=-0.5,0.2,-1;1.1,-0.3,1;-0.7,-0.4,-1;0.8,-0.1,1;-1,-0.6,-1;0.7,0.4,1;-0.7,-0.7,-1;0.4,0.1,1;0,-1.1,-1;0.1,1.1,1;0.1,-1.3,-1;-0.2,1.3,1;0.1,-1.1,-1;-0.7,1.4,1;0.8,-1.4,-1;-0.9,1.6,1;0.5,-1.5,-1;-1.3,1.4,1;1.9,-1.6,-1;-1.6,1,1;2,-1.6,-1;-2.3,1.7,1;2.4,-1.1,-1;-2.3,0.7,1;2.3,-0.7,-1;-3,0.8,1;2.4,-0.4,-1;-3,0.8,1;3.1,-0.2,-1;-3.3,-0.1,1;3,0.1,-1;-3,-0.1,1&kernel=rbf&gamma=0.5&c=10&frame=-3.9,3.9,-2.4,2.4&show=slack",
    ],
    [
        "Lifted rings",
        "A flat cut in three dimensions is a circle in two.",
        "points=0.7,-0.1,1;0.7,0.4,1;0.4,0.8,1;-0.1,0.9,1;-0.4,0.8,1;-1.1,0.6,1;-0.7,-0.1,1;-0.8,-0.4,1;-0.4,-0.8,1;0,-0.7,1;0.6,-0.9,1;0.8,-0.4,1;2.4,-0.1,-1;2.1,0.7,-1;1.8,1.4,-1;1.1,1.7,-1;0.7,2.1,-1;-0.1,2,-1;-0.8,2.1,-1;-1.2,1.8,-1;-1.7,1.1,-1;-2.1,0.8,-1;-2.1,0,-1;-2.1,-0.7,-1;-1.8,-1.4,-1;-1.1,-1.7,-1;-0.6,-2.3,-1;-0.1,-2.1,-1;0.9,-2.2,-1;1.2,-1.7,-1;1.8,-1.2,-1;2.3,-0.7,-1&kernel=lifted&turn=25,16&frame=-3,3,-2.8,2.8",
    ],
    [
        "XOR",
        "No line will do. At degree 2 the score is x₁x₂.",
        "points=1,1,1;-1,-1,1;1,-1,-1;-1,1,-1&kernel=polynomial&degree=2&frame=-3,3,-2,2&show=gram",
    ],
    [
        "The edge of stability",
        "A network’s sharpness climbs to 2/α, and stays there.",
        "rows=spirals&task=signs&layers=16,16&rate=0.2&steps=3000&loss=log&show=sharpness",
    ],
    [
        "Features by hand",
        "Two squares let logistic regression close a ring.",
        "rows=rings(120)&layers=none&inputs=x1^2; x2^2&rate=0.5&steps=300",
    ],
];

/// Each book, and scenes from it. A number in a remark is the book's, and a test holds the scene to it.
pub const TEXTBOOKS: &[(&str, &[Card])] = &[
    (
        "Zhang, Lipton, Li and Smola, Dive into Deep Learning",
        &[
            [
                "Gradient descent",
                "Ten steps at 0.2 end at 0.060466.",
                "f=x^2&start=10&rate=0.2&steps=10&window=-11,11&symbol=eta",
            ],
            [
                "Too high a rate",
                "Ten steps at 1.1 end at 61.917364.",
                "f=x^2&start=10&rate=1.1&steps=10&window=-70,70&symbol=eta",
            ],
            [
                "A local minimum",
                "Ten steps at 2 end at −1.528166.",
                "f=x cos(0.15 pi x)&start=10&rate=2&steps=10&window=-11,11&symbol=eta",
            ],
            [
                "Two variables",
                "Twenty steps end at (−0.057646, −0.000073).",
                "f=x1^2+2x2^2&start=-5,-2&rate=0.1&window=-5.6,1.6,-3,1.6&symbol=eta&steps=20",
            ],
            [
                "Newton’s method",
                "It goes the wrong way, to 26.8341.",
                "f=x cos(0.15 pi x)&start=10&rate=1&optimizer=newton&steps=10&window=-5,32&symbol=eta",
            ],
            [
                "An ill-conditioned valley",
                "At 0.6 it flies off, to (−0.387814, −1673.365109).",
                "f=0.1x1^2+2x2^2&start=-5,-2&steps=20&window=-5.6,1.2,-3,2.4&symbol=eta&rate=0.6",
            ],
            [
                "Momentum",
                "At the same rate it ends at (0.007188, 0.002553).",
                "f=0.1x1^2+2x2^2&start=-5,-2&steps=20&window=-5.6,1.2,-3,2.4&symbol=eta&rate=0.6&optimizer=momentum(0.5)",
            ],
            [
                "RMSProp",
                "With the book’s ε inside the root, it ends at (−0.010599, 0).",
                "f=0.1x1^2+2x2^2&start=-5,-2&steps=20&window=-5.6,1.2,-3,2.4&symbol=eta&rate=0.4&rule=s = 0.9s + 0.1g^2; θ = θ - η g/sqrt(s + 1e-6)",
            ],
            [
                "Stochastic descent",
                "Unit noise, at a constant rate and under the book’s two decays. The draws are ours.",
                "f=x1^2+2x2^2&start=-5,-2&rate=0.1&window=-5.6,1.6,-3,1.6&symbol=eta&steps=50&noise=1&pins=0.1:gd:schedule(η e^(-0.1t));0.1:gd:schedule(η/sqrt(1 + 0.1t))",
            ],
        ],
    ),
    (
        "Deisenroth, Faisal and Ong, Mathematics for Machine Learning",
        &[[
            "Example 7.1",
            "Two steps end at (−1.32, −0.42). Raise the steps to go on.",
            "f=x1^2+x1 x2+10x2^2-5x1-3x2&start=-3,-1&rate=0.085&steps=2&window=-4,4,-2,2",
        ]],
    ),
    (
        "Prince, Understanding Deep Learning",
        &[[
            "Chapter 6",
            "Descent at 0.08 and at 1, beside Adam.",
            "f=1 - exp(-2y^2)exp(-(x-0.7)^2/8)&start=-0.7,-0.9&rate=0.05&optimizer=adam(0.9,0.99)&steps=60&pins=0.08:gd;1:gd&window=-1,1.2,-1,1",
        ]],
    ),
    (
        "Boyd and Vandenberghe, Convex Optimization",
        &[[
            "Section 9.3",
            "Both line searches reach 2.559267 at (−0.346574, 0). The start is ours.",
            "f=e^(x1+3x2-0.1) + e^(x1-3x2-0.1) + e^(-x1-0.1)&start=-2,0.7&rate=1&schedule=backtracking(0.1,0.7)&steps=25&pins=1:gd:exact&window=-2.6,0.8,-1,1&loss=log",
        ]],
    ),
    (
        "James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning",
        &[[
            "Exercise 9.3",
            "The line x₂ = x₁ − 0.5, with four support vectors.",
            "points=3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1&frame=0,5,0,5",
        ]],
    ),
];

pub fn cards() -> impl Iterator<Item = &'static Card> {
    OWN.iter().chain(TEXTBOOKS.iter().flat_map(|book| book.1))
}

pub fn thumbnail_file(index: usize) -> String {
    format!("gallery/{index}.svg")
}

pub fn write_thumbnails(out: &Path, theme: &str) -> io::Result<()> {
    fs::create_dir_all(out.join("gallery"))?;
    for (index, [_, _, scene]) in cards().enumerate() {
        let mut settings = link::read(scene);
        settings.retain(|(key, _)| key != "show");
        let image = drawing::thumbnail(&Figure::open(topics::ALL, &settings, Role::Inline), theme);
        fs::write(out.join(thumbnail_file(index)), image)?;
    }
    Ok(())
}

fn item(card @ [name, remark, scene]: &Card, credit: Option<&str>) -> Markup {
    let index = cards().take_while(|other| *other != card).count();
    html! {
        li {
            a href={ "#" (link::write(&link::read(scene))) } {
                img src=(thumbnail_file(index)) alt="" width="420" height="230" loading="lazy";
                span { b { (name) } (remark) @if let Some(credit) = credit { cite { (credit) } } }
            }
        }
    }
}

pub fn markup(lectures: &[Lecture]) -> Markup {
    html! {
        ul.gallery { @for card in OWN { (item(card, None)) } }
        h3 { "From your textbook" }
        ul.gallery { @for (book, cards) in TEXTBOOKS { @for card in *cards { (item(card, Some(book))) } } }
        h3 { "Ready lectures" }
        ul.gallery {
            @for lecture in lectures {
                li { a href={ "#" (lecture.write(Some(0))) } { span { b { (lecture.name) } (lecture.slides.len()) " slides from the lesson, to give as they are or to change." } } }
            }
        }
    }
}
