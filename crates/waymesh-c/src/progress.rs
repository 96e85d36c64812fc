//! Tells of a bake's progress on the caller's own thread. An engine may allow its calls on no other, and Mono does not
//! end while a thread that has once entered it is alive.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use waymesh::Progress;

use crate::bake_settings::WmBakeSettings;
use crate::status::{Fault, Outcome, WmStatus};

type Observer<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

/// Runs a bake, which is given its observer. The callback of the settings must be sound to call with their context.
pub(crate) unsafe fn observed<T: Send>(
    settings: &WmBakeSettings,
    bake: impl FnOnce(Observer) -> waymesh::Result<T> + Send,
) -> Outcome<T> {
    let Some(callback) = settings.progress else { return Ok(bake(&|_| ControlFlow::Continue(()))?) };
    let (sender, news) = mpsc::channel();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            // A refusal drops the receiver, which stops the bake.
            bake(&|progress| sender.send(progress).map_or(ControlFlow::Break(()), ControlFlow::Continue))
        });
        // SAFETY: The caller vouches for that.
        let goes_on = news.into_iter().all(|own: Progress| unsafe { callback(settings.context, own.done, own.total) });
        let baked = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        // A short bake may have ended before it heard.
        if goes_on { Ok(baked?) } else { Err(Fault(WmStatus::Cancelled, "the bake was cancelled".into())) }
    })
}
