//! What a figure is saved as, and the links and files of earlier releases.

use figure::Figure;
use figure::Role;
use figure::link;
use figure::paint::svg;
use figure::paint::{Align, Mark, Palette, Tone};
use math::geometry::xy;
use topics::descent;
use topics::export;
use topics::export::embed;

fn lab(link: &str) -> Figure {
    Figure::open(topics::ALL, &link::read(link.trim()), Role::Lab)
}

#[test]
fn a_table_has_every_iterate_in_full() {
    let figure = lab("f=L(w)=(w-3)^2&start=0&rate=0.25&steps=2");
    assert_eq!(export::csv(&figure), "step,w,L\r\n0,0,9\r\n1,1.5,2.25\r\n2,2.25,0.5625\r\n");
}

#[test]
fn text_stays_text_in_every_format() {
    let figure = lab("data=1,3;2,5&names=%3D1+1\"><b>|'''%0Aexit()");
    assert!(!export::csv(&figure).contains('='));
    assert!(!export::script(&figure).unwrap().contains("exit"));
    let (scene, site) = (&figure.scene, "https://example.edu/");
    for markup in [embed::element(scene, site), embed::iframe(scene, site, [500, 900])] {
        assert!(!markup.contains("<b>"));
    }
    let text = "<b>&\u{1}".into();
    let label =
        Mark::Text { at: xy(9.0, 9.0), text, tone: Tone::Ink, size: 10.0, align: Align::Left };
    assert!(
        svg(vec![label], None, xy(90.0, 60.0), 80.0, &Palette::default())
            .contains("&lt;b&gt;&amp;\n")
    );
}

#[test]
fn a_link_of_format_1_opens() {
    let figure = lab(include_str!("../stored/link-1.txt").split_once('#').unwrap().1);
    assert_eq!(figure.refusals, []);
    assert_eq!(
        export::csv(&figure),
        "step,x,y,J\r\n0,2,1,8\r\n1,1.5,0,2.25\r\n2,0.875,-0.5,1.765625\r\n"
    );
    assert_eq!(figure.written("lock").unwrap(), "start");
}

#[test]
fn a_scene_file_of_format_1_opens() {
    let mut figure = lab("");
    topics::tables::files::open_text(
        &mut figure,
        include_str!("../stored/scene-1.downhill").into(),
    );
    assert_eq!(figure.refusals, []);
    assert_eq!(export::csv(&figure), "step,w,b,J\r\n0,0,0,8.5\r\n1,3.25,2,4.328125\r\n");
}

#[test]
fn a_later_format_is_named_and_still_read() {
    for link in ["v=2&f=w^4", "v=2&title=A&scene=f%3Dw^4"] {
        let figure = lab(link);
        assert!(figure.refusals[0].message.contains("later Downhill"));
        assert_eq!(descent::objective(&figure).text(), "w^4");
    }
}

#[test]
fn a_locked_key_holds_and_the_others_move() {
    let mut figure = lab("f=w^2&start=1&rate=0.1&lock=start,optimizer");
    figure.settle();
    for (key, value) in [("start", "2"), ("rate", "0.3"), ("choose-rule", "adam")] {
        figure.act(key, value);
        figure.settle();
    }
    let written = ["start", "rate", "optimizer"].map(|key| figure.scene.written(key));
    assert_eq!(written, [Some("1".into()), Some("0.3".into()), None]);
    assert!(lab("lock=rate,speed").refusals[0].message.contains("speed"));
}
