//! Which way an agent looks: mostly where it is going, and partly where it wants to, so that being jostled does not turn it.

use crate::crowd::member::Member;
use crate::geom::Vector;

/// Below this share of its top speed, it keeps its facing.
const LEAST_TURNING_SPEED: f64 = 0.3;

/// One that is held up does not turn for a direction whose cosine with its facing is within this of 1.
const SLACK: f64 = 0.6;

/// One that is driven back at this share of it turns round.
const RETREATING_SPEED: f64 = 0.8;

pub(in crate::crowd) fn turn(member: &mut Member, wish: Vector, seconds: f64) {
    let (velocity, speed) = (member.velocity, member.settings.speed);
    let blend = match velocity.dot(wish) {
        _ if wish == Vector::ZERO => velocity,
        along if along > 0.0 => {
            wish + velocity * (along / wish.squared()).min(1.0) * (1.0 - member.manner.progress.impatience)
        }
        _ if velocity.length() > RETREATING_SPEED * speed => velocity,
        _ => wish,
    };
    // A body has no speed of its own to compare with.
    let least = if member.is_body { member.settings.radius / 4.0 } else { LEAST_TURNING_SPEED * speed };
    if blend.squared() <= least * least {
        return;
    }
    let (heading, most) = (blend.with_length(1.0), (member.settings.turn_rate * seconds).to_radians());
    if heading.dot(member.facing) > 1.0 - SLACK * member.manner.progress.impatience {
        return;
    }
    // The series is never below the cosine, so most turns are seen to be within the rate without working it out.
    let is_plainly_within = most < 1.0 && heading.dot(member.facing) >= 1.0 - most * most * (0.5 - most * most / 24.0);
    if is_plainly_within || most >= std::f64::consts::PI {
        member.facing = heading;
        return;
    }
    let (sine, cosine) = libm::sincos(most);
    let turned = member.facing * cosine + member.facing.left() * sine.copysign(member.facing.cross(heading));
    member.facing = if heading.dot(member.facing) >= cosine { heading } else { turned.with_length(1.0) };
}
