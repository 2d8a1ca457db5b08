//! For one wave: what each speaker would say to each listener, and where the holes are.

use egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::dialogue::{self, Addressee, Context, Dialogue, LineAt, Rank, Voice, Wave};
use crate::entity::Id;
use crate::ops::Place;
use crate::ui::state::{Request, View};
use crate::ui::theme;
use crate::ui::widgets::{self, choice, notice};

const ROW_HEIGHT: f32 = 40.0;
const NAME_WIDTH: f32 = 170.0;

type Pair = (Id<Voice>, Vec<Id<Voice>>);

#[derive(Default)]
pub struct Matrix {
    /// The cell that was clicked last, and how often since another was.
    clicked: Option<(Id<Wave>, Pair, usize)>,
}

impl Matrix {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let dialogue = view.dialogue();
        let id = dialogue.waves.existing_or_first(view.selection.line.map(|at| at.wave));
        let Some((id, wave)) = id.and_then(|id| Some((id, dialogue.waves.get(id)?))) else {
            return widgets::empty_state(
                ui,
                "Add a line or import a sheet, and see here what would play for whom.",
            );
        };
        widgets::bar(ui, |ui| {
            widgets::caption(ui, "Wave");
            let (response, picked) = choice(
                ui,
                "Wave",
                320.0,
                &super::wave_label(wave, dialogue.source_language()),
                super::wave_options(dialogue),
            );
            response.on_hover_text("The wave to lay out.");
            picked.into_iter().for_each(|wave| {
                view.request(Request::GoTo(Place::Line(LineAt { wave, context: 0, line: 0 })))
            });
        });
        self.clicked.take_if(|clicked| clicked.0 != id);
        egui::Panel::bottom("reason")
            .frame(egui::Frame::NONE)
            .exact_size(58.0)
            .show(ui, |ui| self.reason(ui, view, id, wave));

        let (speakers, audiences) = (speakers(dialogue, wave), audiences(dialogue, id, wave));
        let width = ((ui.available_width() - NAME_WIDTH - 12.0) / speakers.len().max(1) as f32)
            .clamp(150.0, 360.0);
        let colours = theme::palette(ui);
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                let titles = speakers
                    .iter()
                    .map(|&speaker| (format!("{} says", dialogue.voices.name_of(speaker)), width));
                for (title, width) in [("To".to_owned(), NAME_WIDTH)].into_iter().chain(titles) {
                    let (rect, _) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
                    ui.painter_at(rect).text(
                        rect.left_center() + vec2(8.0, 0.0),
                        Align2::LEFT_CENTER,
                        title,
                        theme::bold(11.0),
                        colours.subdued,
                    );
                }
            });
            ScrollArea::vertical().auto_shrink([true, false]).show_rows(
                ui,
                ROW_HEIGHT,
                audiences.len(),
                |ui, rows| {
                    for listeners in &audiences[rows] {
                        ui.horizontal(|ui| {
                            let (rect, _) = ui
                                .allocate_exact_size(vec2(NAME_WIDTH, ROW_HEIGHT), Sense::hover());
                            text_in(
                                ui,
                                rect.shrink(8.0),
                                &Addressee::voices(listeners.clone(), false)
                                    .describe(&dialogue.voices),
                                colours.text,
                            );
                            for &speaker in &speakers {
                                self.cell(
                                    ui,
                                    view,
                                    (id, wave),
                                    (speaker, listeners.clone()),
                                    width,
                                );
                            }
                        });
                    }
                },
            );
        });
    }

    fn cell(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        (id, wave): (Id<Wave>, &Wave),
        pair: Pair,
        width: f32,
    ) {
        let (colours, dialogue) = (theme::palette(ui), view.dialogue());
        let found =
            dialogue::MatchRequest::new(&dialogue.voices, pair.0, pair.1.clone()).best_in(wave);
        let turn =
            self.clicked.as_ref().filter(|clicked| clicked.1 == pair).map(|clicked| clicked.2);
        let line_on = |turn| dialogue.line_for_turn(id, found?.context, turn);
        let line = line_on(turn.unwrap_or(0)).and_then(|at| dialogue.line(at));
        let (label, colour, wanting) = match found {
            None => ("nothing plays".to_owned(), colours.error, true),
            Some(found) if found.tied.or(found.hidden).is_some() => {
                (format!("{}, with a warning", found.rank), colours.warning, true)
            }
            Some(found) => (found.rank.to_string(), colours.rank(found.rank), false),
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
        response.widget_info(|| {
            let name = Context::new(pair.0, Addressee::voices(pair.1.clone(), false), Vec::new())
                .describe(&dialogue.voices);
            WidgetInfo::labeled(Role::Button, true, format!("{name}: {label}"))
        });
        // Only what wants attention is tinted and outlined, so that a hole shows at a glance.
        let (tint, strength) = if wanting { (colour, 0.16) } else { (colours.subdued, 0.07) };
        let fill = tint.gamma_multiply(if response.hovered() { strength + 0.1 } else { strength });
        let edge = match (turn, wanting) {
            (Some(_), _) => egui::Stroke::new(1.0, colours.strong),
            (None, true) => egui::Stroke::new(1.0, colour),
            (None, false) => egui::Stroke::NONE,
        };
        ui.painter().rect(rect.shrink(1.5), theme::RADIUS, fill, edge, egui::StrokeKind::Inside);
        ui.painter().text(
            rect.left_top() + vec2(8.0, 4.0),
            Align2::LEFT_TOP,
            &label,
            theme::small(),
            colour,
        );
        let text = line
            .map_or("", |it| &dialogue.version_with_text(it.line, &view.direction.language).text);
        text_in(ui, rect.shrink2(vec2(8.0, 3.0)).with_min_y(rect.top() + 18.0), text, colours.text);
        if response.hovered() {
            notice::hint(
                ui,
                "Click a cell to hear it and read why  ·  Click again for the next variation",
            );
        }
        if response.clicked() {
            let turn = turn.map_or(0, |turn| turn + 1);
            line_on(turn).into_iter().for_each(|at| view.request(Request::Play(at)));
            self.clicked = Some((id, pair, turn));
        }
    }

    fn reason(&self, ui: &mut Ui, view: &mut View, id: Id<Wave>, wave: &Wave) {
        ui.add_space(6.0);
        let Some((_, (speaker, listeners), _)) = self.clicked.clone() else {
            ui.weak("Click a cell to hear it and read why it plays.");
            return;
        };
        let request =
            dialogue::MatchRequest::new(&view.dialogue().voices, speaker, listeners.clone());
        let found = request.best_in(wave);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            let button = egui::Button::new("Add a line for this");
            if ui
                .add_enabled(found.is_none_or(|it| it.rank != Rank::Exact), button)
                .on_hover_text("A context that names exactly these listeners.")
                .clicked()
            {
                super::inspector::add_context(
                    ui,
                    view,
                    id,
                    speaker,
                    Addressee::voices(listeners, false),
                );
            }
            ui.vertical(|ui| ui.label(request.explain(wave, found)));
        });
    }
}

fn text_in(ui: &Ui, rect: Rect, text: &str, colour: egui::Color32) {
    let galley = widgets::one_line(ui, text, rect.width(), theme::body());
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
}

/// Those who speak in the wave, and their actors' other states.
fn speakers(dialogue: &Dialogue, wave: &Wave) -> Vec<Id<Voice>> {
    let speaks = |voice: &Id<Voice>| wave.contexts.iter().any(|context| context.speaker == *voice);
    let states: Vec<_> = dialogue
        .actors
        .values()
        .filter(|it| it.voices.iter().any(speaks))
        .flat_map(|it| &it.voices)
        .collect();
    dialogue
        .voices
        .iter()
        .map(|(id, _)| id)
        .filter(|id| speaks(id) || states.contains(&id))
        .collect()
}

/// The groups that the wave names or a scene gives it, then every voice alone.
fn audiences(dialogue: &Dialogue, id: Id<Wave>, wave: &Wave) -> Vec<Vec<Id<Voice>>> {
    let steps = dialogue
        .scenes
        .values()
        .flat_map(|scene| &scene.steps)
        .filter(|step| step.wave == id && !step.per_listener);
    let staged = steps.map(|step| {
        step.listeners
            .iter()
            .filter_map(|&actor| Some(dialogue.actors.get(actor)?.current))
            .collect()
    });
    let named = wave.contexts.iter().map(|context| context.addressee.named_voices().to_vec());
    let mut groups: Vec<Vec<_>> = named.chain(staged).filter(|group| group.len() > 1).collect();
    groups.iter_mut().for_each(|group| group.sort());
    groups.sort();
    groups.dedup();
    groups.into_iter().chain(dialogue.voices.iter().map(|(id, _)| vec![id])).collect()
}
