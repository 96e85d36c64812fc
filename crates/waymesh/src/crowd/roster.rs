//! A crowd's members by handle, with the queue of those who want a path and the events that have yet to be told.

use std::collections::VecDeque;

use super::member::Member;
use super::{AgentId, Event, EventKind, State};
use crate::error::{Error, ErrorKind, Result};

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// By slot.
    pub members: Vec<Option<Member>>,
    /// For each slot, how many have left it.
    pub generations: Vec<u32>,
    pub free_slots: Vec<u32>,
    /// Those who want a path, in turn, and each once.
    pub queue: VecDeque<u32>,
    pub events: Vec<Event>,
}

/// A member, with what it needs to tell the game and the planner of a change.
pub(super) struct Entry<'a> {
    pub id: AgentId,
    pub member: &'a mut Member,
    queue: &'a mut VecDeque<u32>,
    events: &'a mut Vec<Event>,
}

impl Roster {
    pub(super) fn add(&mut self, member: Member) -> AgentId {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.members.push(None);
            self.generations.push(0);
            self.members.len() as u32 - 1
        });
        self.members[slot as usize] = Some(member);
        self.id_at(slot)
    }

    pub(super) fn remove(&mut self, id: AgentId) -> Result<Member> {
        let is_current = self.get(id).is_ok();
        let member = self.members.get_mut(id.slot as usize).and_then(|entry| entry.take_if(|_| is_current));
        let member = member.ok_or_else(|| unknown(id))?;
        if member.is_queued
            && let Some(place) = self.queue.iter().position(|&slot| slot == id.slot)
        {
            self.queue.remove(place);
        }
        // A slot whose count has run out is never used again, so no handle comes back to life.
        self.generations[id.slot as usize] += 1;
        self.free_slots.extend((id.generation + 1 < u32::MAX).then_some(id.slot));
        Ok(member)
    }

    pub(super) fn id_at(&self, slot: u32) -> AgentId {
        AgentId { slot, generation: self.generations[slot as usize] }
    }

    pub(super) fn get(&self, id: AgentId) -> Result<&Member> {
        self.find(id).ok_or_else(|| unknown(id))
    }

    pub(super) fn find(&self, id: AgentId) -> Option<&Member> {
        self.members.get(id.slot as usize)?.as_ref().filter(|_| self.id_at(id.slot) == id)
    }

    pub(super) fn entry(&mut self, id: AgentId) -> Result<Entry<'_>> {
        self.get(id)?;
        self.entry_at(id.slot).ok_or_else(|| unknown(id))
    }

    #[inline]
    pub(super) fn entry_at(&mut self, slot: u32) -> Option<Entry<'_>> {
        let id = self.id_at(slot);
        Some(Entry {
            id,
            member: self.members[slot as usize].as_mut()?,
            queue: &mut self.queue,
            events: &mut self.events,
        })
    }

    pub(super) fn slots(&self) -> std::ops::Range<u32> {
        0..self.members.len() as u32
    }
}

fn unknown(id: AgentId) -> Error {
    Error::new(ErrorKind::StaleHandle, format!("agent {id} is not in the crowd: it has been removed, or is of another"))
}

impl Entry<'_> {
    pub(super) fn tell(&mut self, kind: EventKind) {
        self.events.push(Event { agent: self.id, kind });
    }

    /// Only a moving agent has a route.
    pub(super) fn enter(&mut self, state: State) {
        if state != State::Moving {
            self.member.route.clear();
        }
        if std::mem::replace(&mut self.member.state, state) != state {
            self.tell(EventKind::Became(state));
        }
    }

    /// It goes on with any route that it has until the new one comes.
    pub(super) fn ask_for_path(&mut self) {
        if !std::mem::replace(&mut self.member.is_queued, true) {
            self.queue.push_back(self.id.slot);
        }
    }
}
