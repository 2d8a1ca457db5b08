//! Works out the sound, the plots and the problems on a thread of its own, always for the latest
//! state of the project.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use crate::audio::Renderer;
use crate::entity::Id;
use crate::ops::preview::{Audition, Preview};
use crate::ops::{Checker, Library, Problem};
use crate::project::{Emitter, Project};

/// How long a frame waits for the results of its own edit. An ordinary shot needs a fraction of
/// it, so the edit is heard without waiting for the next frame.
const PATIENCE: Duration = Duration::from_millis(4);
/// For the sound alone, which on a busy machine is worth a late frame.
const PATIENCE_FOR_SOUND: Duration = Duration::from_millis(15);

pub enum Derived {
    Sound(Box<Renderer>),
    Picture(Preview),
    /// The last of each order.
    Problems(Vec<Problem>),
}

#[derive(Clone)]
struct Order {
    number: u64,
    project: Project,
    library: Library,
    audition: Audition,
    emitter: Option<Id<Emitter>>,
    /// The transport's connection and its sample rate.
    connection: (u64, u32),
    visit: u64,
}

pub struct Deriver {
    orders: Sender<Order>,
    results: Receiver<(u64, Derived)>,
    latest: Option<Order>,
    finished: u64,
    /// Goes up when the user comes back from another program, which may have moved files.
    pub visit: u64,
}

impl Deriver {
    pub fn new(ctx: egui::Context) -> Self {
        let ((orders, ordered), (publish, results)) = (channel::<Order>(), channel());
        std::thread::spawn(move || {
            let (mut checker, mut checked_in) = (Checker::default(), 0);
            while let Ok(first) = ordered.recv() {
                let Order { number, project, library, audition, emitter, connection, visit } =
                    ordered.try_iter().last().unwrap_or(first);
                let publish = |derived| {
                    publish.send((number, derived)).ok();
                    ctx.request_repaint();
                };
                let play = |plan| {
                    publish(Derived::Sound(Box::new(Renderer::new(plan, connection.1).seekable())))
                };
                play(audition.plan(&project, &library));
                let preview = audition.preview(emitter, &project, &library, &Default::default());
                publish(Derived::Picture(preview.unwrap_or(Preview::Nothing)));
                if std::mem::replace(&mut checked_in, visit) != visit {
                    checker = Checker::default();
                }
                publish(Derived::Problems(checker.check(&project, &library)));
            }
        });
        Self { orders, results, latest: None, finished: 0, visit: 0 }
    }

    /// Orders new results if anything has changed, and returns those that are ready.
    pub fn update(
        &mut self,
        project: &Project,
        library: &Library,
        audition: Audition,
        emitter: Option<Id<Emitter>>,
        connection: (u64, u32),
    ) -> Vec<Derived> {
        let unchanged = self.latest.as_ref().is_some_and(|order| {
            (order.library.revision(), order.connection, order.visit)
                == (library.revision(), connection, self.visit)
                && order.audition == audition
                && order.emitter == emitter
                && order.project.is_same(project)
        });
        let (start, mut patience) = (Instant::now(), Duration::ZERO);
        if !unchanged {
            let number = self.latest.as_ref().map_or(1, |order| order.number + 1);
            let order = Order {
                number,
                project: project.clone(),
                library: library.clone(),
                audition,
                emitter,
                connection,
                visit: self.visit,
            };
            self.orders.send(order.clone()).ok();
            self.latest = Some(order);
            patience = PATIENCE_FOR_SOUND;
        }
        let mut ready = Vec::new();
        while self.is_busy()
            && let Ok((number, derived)) =
                self.results.recv_timeout(patience.saturating_sub(start.elapsed()))
        {
            patience = patience.min(PATIENCE);
            if matches!(derived, Derived::Problems(_)) {
                self.finished = number;
            }
            ready.push(derived);
        }
        ready
    }

    pub fn is_busy(&self) -> bool {
        self.latest.as_ref().is_some_and(|order| order.number > self.finished)
    }
}
