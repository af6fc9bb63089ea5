<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* door, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 10 s in the model.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 door.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int no_state = 0;
const int Door_Closed = 1;
const int Door_Open = 2;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;

/* A timer is -1 when off and 0 when due. A step starts it by setting its duration. */
const int ticking = 2;
typedef int[-1, ticking] countdown;

/* The system */
int[0, 2] run_phase = phase_starting;

/* Door */
int[0, 2] Door_state = no_state;
bool Door_locked = false;
countdown Door_timer = -1;

/* Each is true for a moment after its transition has fired. */
bool fired_Door_initial_to_Closed = false;
bool fired_Door_Open_to_Closed = false;
bool fired_Door_Closed_to_Open = false;
bool fired_Door_Closed_to_Closed = false;

void clear_fired() {
  fired_Door_initial_to_Closed = false;
  fired_Door_Open_to_Closed = false;
  fired_Door_Closed_to_Open = false;
  fired_Door_Closed_to_Closed = false;
}

bool running() { return run_phase == phase_running; }
bool system_deadlocked() { return Door_timer == -1 &amp;&amp; !((Door_state == Door_Closed &amp;&amp; !Door_locked) || Door_state == Door_Closed); }
</declaration>
  <template>
    <name>Door</name>
    <location id="Door.not_started" x="0" y="0">
      <name x="16" y="-40">not_started</name>
    </location>
    <location id="Door.Closed" x="0" y="136">
      <name x="16" y="96">Closed</name>
    </location>
    <location id="Door.Open" x="0" y="493">
      <name x="16" y="453">Open</name>
    </location>
    <init ref="Door.not_started"/>
    <transition>
      <source ref="Door.not_started"/>
      <target ref="Door.Closed"/>
      <label kind="guard" x="102" y="17">Door_state == Door_Closed</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Door.Open"/>
      <target ref="Door.Closed"/>
      <label kind="guard" x="102" y="510">running() &amp;&amp;
Door_timer == 0</label>
      <label kind="synchronisation" x="102" y="544">hurry!</label>
      <label kind="assignment" x="102" y="561">fired_Door_Open_to_Closed = true,
Door_timer = -1,
Door_state = Door_Closed</label>
      <label kind="comments" x="102" y="612">Door: Open -&gt; Closed on after(10 s)</label>
      <nail x="94" y="518"/>
      <nail x="-51" y="518"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Door.Closed"/>
      <target ref="Door.Open"/>
      <label kind="guard" x="102" y="153">running() &amp;&amp;
!Door_locked</label>
      <label kind="synchronisation" x="102" y="187">offer!</label>
      <label kind="assignment" x="102" y="204">fired_Door_Closed_to_Open = true,
Door_state = Door_Open,
Door_timer = 1</label>
      <label kind="comments" x="102" y="255">Door: takes the input push
Door: Closed -&gt; Open on push [!locked]</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="493"/>
    </transition>
    <transition>
      <source ref="Door.Closed"/>
      <target ref="Door.Closed"/>
      <label kind="guard" x="102" y="306">running()</label>
      <label kind="synchronisation" x="102" y="323">offer!</label>
      <label kind="assignment" x="102" y="340">fired_Door_Closed_to_Closed = true,
Door_locked = !Door_locked</label>
      <label kind="comments" x="102" y="374">Door: takes the input turnKey
Door: Closed (internal) on turnKey / locked = !locked</label>
      <nail x="94" y="314"/>
      <nail x="51" y="331"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-40">Ready</name>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="102" y="34">hurry!</label>
      <label kind="assignment" x="102" y="51">run_phase = phase_running,
fired_Door_initial_to_Closed = true,
Door_state = Door_Closed</label>
      <label kind="comments" x="102" y="102">The objects take their initial transitions.
Door: (initial) -&gt; Closed</label>
      <nail x="94" y="25"/>
      <nail x="51" y="42"/>
    </transition>
  </template>
  <template>
    <name>Watcher</name>
    <location id="Watcher.between_steps" x="0" y="0">
      <name x="16" y="-40">between_steps</name>
    </location>
    <location id="Watcher.after_step" x="0" y="153">
      <name x="16" y="113">after_step</name>
      <committed/>
    </location>
    <init ref="Watcher.between_steps"/>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="17">hurry?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="153"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="51">offer?</label>
      <nail x="94" y="59"/>
      <nail x="-51" y="59"/>
      <nail x="-51" y="153"/>
    </transition>
    <transition>
      <source ref="Watcher.after_step"/>
      <target ref="Watcher.between_steps"/>
      <label kind="synchronisation" x="102" y="170">settle!</label>
      <label kind="assignment" x="102" y="187">clear_fired()</label>
      <nail x="94" y="178"/>
      <nail x="-34" y="178"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>Timer</name>
    <parameter>countdown &amp;left</parameter>
    <declaration>clock elapsed;
countdown wait = 0;</declaration>
    <location id="Timer.timer_new" x="0" y="0">
      <name x="16" y="-40">timer_new</name>
    </location>
    <location id="Timer.timer_off" x="0" y="170">
      <name x="16" y="130">timer_off</name>
    </location>
    <location id="Timer.timer_on" x="0" y="374">
      <name x="16" y="334">timer_on</name>
      <label kind="invariant" x="16" y="354">elapsed &lt;= wait</label>
    </location>
    <init ref="Timer.timer_new"/>
    <transition>
      <source ref="Timer.timer_new"/>
      <target ref="Timer.timer_off"/>
      <label kind="synchronisation" x="102" y="17">hurry?</label>
      <label kind="assignment" x="102" y="34">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="68">The system starts.</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="170"/>
    </transition>
    <transition>
      <source ref="Timer.timer_off"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="102" y="187">left &gt; 0</label>
      <label kind="synchronisation" x="102" y="204">settle?</label>
      <label kind="assignment" x="102" y="221">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="102" y="272">A step has started the timer.</label>
      <nail x="94" y="195"/>
      <nail x="-68" y="195"/>
      <nail x="-68" y="374"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="102" y="391">left &gt; 0 &amp;&amp;
left != ticking</label>
      <label kind="synchronisation" x="102" y="425">settle?</label>
      <label kind="assignment" x="102" y="442">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="102" y="493">A step has started it again.</label>
      <nail x="94" y="399"/>
      <nail x="51" y="416"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="102" y="527">left &lt;= 0</label>
      <label kind="synchronisation" x="102" y="544">settle?</label>
      <label kind="assignment" x="102" y="561">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="595">A step has stopped it.</label>
      <nail x="94" y="535"/>
      <nail x="-51" y="535"/>
      <nail x="-51" y="170"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="102" y="629">elapsed &gt;= wait</label>
      <label kind="assignment" x="102" y="646">left = 0,
wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="697">It is due.</label>
      <nail x="94" y="637"/>
      <nail x="-51" y="637"/>
      <nail x="-51" y="170"/>
    </transition>
  </template>
  <system>Door_timer_clock = Timer(Door_timer);
system Door, Runtime, Watcher, Door_timer_clock;</system>
  <queries>
    <query>
      <formula>A[] !(run_phase == phase_failed)</formula>
      <comment>within-bounds</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; system_deadlocked())</formula>
      <comment>deadlock-free</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Door_initial_to_Closed</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Door_Closed_to_Open</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Door_Open_to_Closed</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Door_Closed_to_Closed</formula>
      <comment>all-reachable</comment>
    </query>
  </queries>
</nta>
