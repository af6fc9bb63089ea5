<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* alternating-bit, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 3 time units in the model.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 alternating-bit.uppaal.xml
 * UPPAAL cannot express can_recover: AG (waiting -&gt; EF ready)
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int no_state = 0;
const int Sender_Ready = 1;
const int Sender_Waiting = 2;
const int Medium_Idle = 1;
const int Receiver_Listening = 1;
const int Receiver_Delivering = 2;
const int no_event = 0;
const int Sender_ack = 1;
const int Medium_carryData = 1;
const int Medium_carryAck = 2;
const int Receiver_data = 1;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;
/* True in the middle of a step, where queries do not look. */
bool busy = false;

/* A timer is -1 when off and 0 when due. A step starts it by setting its duration. */
const int ticking = 2;
typedef int[-1, ticking] countdown;

/* The system */
int[0, 2] run_phase = phase_starting;

/* Sender */
int[0, 2] Sender_state = no_state;
int[0, 1] Sender_bit = 0;
int[0, 1] Sender_acked = 0;
countdown Sender_timer = -1;
int[0, 4] Sender_ack_buffer_length = 0;
int[0, 1] Sender_ack_buffer_event[4];
int[0, 1] Sender_ack_buffer_acked[4];

/* Medium */
int[0, 1] Medium_state = no_state;
int[0, 1] Medium_payload = 0;
int[0, 4] Medium_carryData_buffer_length = 0;
int[0, 1] Medium_carryData_buffer_event[4];
int[0, 1] Medium_carryData_buffer_payload[4];
int[0, 4] Medium_carryAck_buffer_length = 0;
int[0, 2] Medium_carryAck_buffer_event[4];
int[0, 1] Medium_carryAck_buffer_payload[4];

/* Receiver */
int[0, 2] Receiver_state = no_state;
int[0, 1] Receiver_expected = 0;
int[0, 1] Receiver_got = 0;
int[0, 4] Receiver_data_buffer_length = 0;
int[0, 1] Receiver_data_buffer_event[4];
int[0, 1] Receiver_data_buffer_got[4];

/* Each is true for a moment after its transition has fired. */
bool fired_Sender_initial_to_Ready = false;
bool fired_Medium_initial_to_Idle = false;
bool fired_Receiver_initial_to_Listening = false;
bool fired_Sender_Waiting_to_Waiting = false;
bool fired_Sender_Waiting_to_Ready = false;
bool fired_Sender_Ready_to_Waiting = false;
bool fired_Medium_Idle_to_Idle = false;
bool fired_Medium_Idle_to_Idle_2 = false;
bool fired_Medium_Idle_to_Idle_3 = false;
bool fired_Medium_Idle_to_Idle_4 = false;
bool fired_Receiver_Delivering_to_Listening = false;
bool fired_Receiver_Listening_to_IsNew = false;
bool fired_Receiver_IsNew_to_Delivering = false;
bool fired_Receiver_IsNew_to_Listening = false;

void clear_fired() {
  fired_Sender_initial_to_Ready = false;
  fired_Medium_initial_to_Idle = false;
  fired_Receiver_initial_to_Listening = false;
  fired_Sender_Waiting_to_Waiting = false;
  fired_Sender_Waiting_to_Ready = false;
  fired_Sender_Ready_to_Waiting = false;
  fired_Medium_Idle_to_Idle = false;
  fired_Medium_Idle_to_Idle_2 = false;
  fired_Medium_Idle_to_Idle_3 = false;
  fired_Medium_Idle_to_Idle_4 = false;
  fired_Receiver_Delivering_to_Listening = false;
  fired_Receiver_Listening_to_IsNew = false;
  fired_Receiver_IsNew_to_Delivering = false;
  fired_Receiver_IsNew_to_Listening = false;
}

bool running() { return run_phase == phase_running; }
bool system_quiet() { return !((Sender_ack_buffer_length &gt; 0 &amp;&amp; Sender_state == Sender_Waiting &amp;&amp; Sender_ack_buffer_acked[0] == Sender_bit) || (Medium_carryData_buffer_length &gt; 0 &amp;&amp; Medium_state == Medium_Idle &amp;&amp; Receiver_data_buffer_length &lt; 4) || (Medium_carryData_buffer_length &gt; 0 &amp;&amp; Medium_state == Medium_Idle) || (Medium_carryAck_buffer_length &gt; 0 &amp;&amp; Medium_state == Medium_Idle &amp;&amp; Sender_ack_buffer_length &lt; 4) || (Medium_carryAck_buffer_length &gt; 0 &amp;&amp; Medium_state == Medium_Idle) || Receiver_state == Receiver_Delivering || (Receiver_data_buffer_length &gt; 0 &amp;&amp; Receiver_state != Receiver_Delivering &amp;&amp; Receiver_state == Receiver_Listening &amp;&amp; Medium_carryAck_buffer_length &lt; 4)); }
bool system_idle() { return system_quiet() &amp;&amp; !(Sender_state == Sender_Waiting &amp;&amp; Sender_timer == 0 &amp;&amp; Medium_carryData_buffer_length &lt; 4); }
bool Sender_ready() { return Sender_state == Sender_Ready; }
bool Sender_waiting() { return Sender_state == Sender_Waiting; }
bool Receiver_delivering() { return Receiver_state == Receiver_Delivering; }
bool system_deadlocked() { return system_idle() &amp;&amp; Sender_timer &lt;= 0 &amp;&amp; !(Sender_state == Sender_Ready &amp;&amp; Medium_carryData_buffer_length &lt; 4); }

void Sender_ack_buffer_put(int[0, 1] new_event, int[0, 1] new_acked) {
  if (Sender_ack_buffer_length == 4) {
    run_phase = phase_failed;
  } else {
    Sender_ack_buffer_event[Sender_ack_buffer_length] = new_event;
    Sender_ack_buffer_acked[Sender_ack_buffer_length] = new_acked;
    Sender_ack_buffer_length++;
  }
}

void Sender_ack_buffer_take(int at) {
  Sender_ack_buffer_length--;
  while (at &lt; Sender_ack_buffer_length) {
    Sender_ack_buffer_event[at] = Sender_ack_buffer_event[at + 1];
    Sender_ack_buffer_acked[at] = Sender_ack_buffer_acked[at + 1];
    at++;
  }
  Sender_ack_buffer_event[at] = 0;
  Sender_ack_buffer_acked[at] = 0;
}

void Medium_carryData_buffer_put(int[0, 1] new_event, int[0, 1] new_payload) {
  if (Medium_carryData_buffer_length == 4) {
    run_phase = phase_failed;
  } else {
    Medium_carryData_buffer_event[Medium_carryData_buffer_length] = new_event;
    Medium_carryData_buffer_payload[Medium_carryData_buffer_length] = new_payload;
    Medium_carryData_buffer_length++;
  }
}

void Medium_carryData_buffer_take(int at) {
  Medium_carryData_buffer_length--;
  while (at &lt; Medium_carryData_buffer_length) {
    Medium_carryData_buffer_event[at] = Medium_carryData_buffer_event[at + 1];
    Medium_carryData_buffer_payload[at] = Medium_carryData_buffer_payload[at + 1];
    at++;
  }
  Medium_carryData_buffer_event[at] = 0;
  Medium_carryData_buffer_payload[at] = 0;
}

void Medium_carryAck_buffer_put(int[0, 2] new_event, int[0, 1] new_payload) {
  if (Medium_carryAck_buffer_length == 4) {
    run_phase = phase_failed;
  } else {
    Medium_carryAck_buffer_event[Medium_carryAck_buffer_length] = new_event;
    Medium_carryAck_buffer_payload[Medium_carryAck_buffer_length] = new_payload;
    Medium_carryAck_buffer_length++;
  }
}

void Medium_carryAck_buffer_take(int at) {
  Medium_carryAck_buffer_length--;
  while (at &lt; Medium_carryAck_buffer_length) {
    Medium_carryAck_buffer_event[at] = Medium_carryAck_buffer_event[at + 1];
    Medium_carryAck_buffer_payload[at] = Medium_carryAck_buffer_payload[at + 1];
    at++;
  }
  Medium_carryAck_buffer_event[at] = 0;
  Medium_carryAck_buffer_payload[at] = 0;
}

void Receiver_data_buffer_put(int[0, 1] new_event, int[0, 1] new_got) {
  if (Receiver_data_buffer_length == 4) {
    run_phase = phase_failed;
  } else {
    Receiver_data_buffer_event[Receiver_data_buffer_length] = new_event;
    Receiver_data_buffer_got[Receiver_data_buffer_length] = new_got;
    Receiver_data_buffer_length++;
  }
}

void Receiver_data_buffer_take(int at) {
  Receiver_data_buffer_length--;
  while (at &lt; Receiver_data_buffer_length) {
    Receiver_data_buffer_event[at] = Receiver_data_buffer_event[at + 1];
    Receiver_data_buffer_got[at] = Receiver_data_buffer_got[at + 1];
    at++;
  }
  Receiver_data_buffer_event[at] = 0;
  Receiver_data_buffer_got[at] = 0;
}
</declaration>
  <template>
    <name>Sender</name>
    <declaration>void do_Sender_Waiting_to_Ready() {
  Sender_acked = Sender_ack_buffer_acked[0];
  Sender_ack_buffer_take(0);
  /* Sender: Waiting -&gt; Ready on ack(acked) [acked == bit] / bit = 1 - bit */
  fired_Sender_Waiting_to_Ready = true;
  Sender_timer = -1;
  Sender_bit = 1 - Sender_bit;
  Sender_state = Sender_Ready;
  Sender_acked = 0;
}</declaration>
    <location id="Sender.not_started" x="0" y="0">
      <name x="16" y="-40">not_started</name>
    </location>
    <location id="Sender.Ready" x="0" y="136">
      <name x="16" y="96">Ready</name>
    </location>
    <location id="Sender.Waiting" x="0" y="408">
      <name x="16" y="368">Waiting</name>
    </location>
    <init ref="Sender.not_started"/>
    <transition>
      <source ref="Sender.not_started"/>
      <target ref="Sender.Ready"/>
      <label kind="guard" x="102" y="17">Sender_state == Sender_Ready</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Sender.Waiting"/>
      <target ref="Sender.Waiting"/>
      <label kind="guard" x="102" y="425">running() &amp;&amp;
Sender_timer == 0 &amp;&amp;
Medium_carryData_buffer_length &lt; 4</label>
      <label kind="synchronisation" x="102" y="476">hurry!</label>
      <label kind="assignment" x="102" y="493">fired_Sender_Waiting_to_Waiting = true,
Sender_timer = -1,
Medium_carryData_buffer_put(Medium_carryData, Sender_bit),
Sender_state = Sender_Waiting,
Sender_timer = 1</label>
      <label kind="comments" x="102" y="578">Sender: Waiting -&gt; Waiting on after(3) / Medium.carryData(bit)</label>
      <nail x="94" y="433"/>
      <nail x="51" y="450"/>
    </transition>
    <transition>
      <source ref="Sender.Waiting"/>
      <target ref="Sender.Ready"/>
      <label kind="guard" x="102" y="612">running() &amp;&amp;
Sender_ack_buffer_length &gt; 0 &amp;&amp;
Sender_ack_buffer_acked[0] == Sender_bit</label>
      <label kind="synchronisation" x="102" y="663">hurry!</label>
      <label kind="assignment" x="102" y="680">do_Sender_Waiting_to_Ready()</label>
      <label kind="comments" x="102" y="697">Sender: Waiting -&gt; Ready on ack(acked) [acked == bit] / bit = 1 - bit</label>
      <nail x="94" y="620"/>
      <nail x="-51" y="620"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Sender.Ready"/>
      <target ref="Sender.Waiting"/>
      <label kind="guard" x="102" y="153">running() &amp;&amp;
Medium_carryData_buffer_length &lt; 4 &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="102" y="204">offer!</label>
      <label kind="assignment" x="102" y="221">fired_Sender_Ready_to_Waiting = true,
Medium_carryData_buffer_put(Medium_carryData, Sender_bit),
Sender_state = Sender_Waiting,
Sender_timer = 1</label>
      <label kind="comments" x="102" y="289">Sender: takes the input submit
Sender: Ready -&gt; Waiting on submit / Medium.carryData(bit)</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="408"/>
    </transition>
  </template>
  <template>
    <name>Medium</name>
    <location id="Medium.not_started" x="0" y="0">
      <name x="16" y="-40">not_started</name>
    </location>
    <location id="Medium.Idle" x="0" y="136">
      <name x="16" y="96">Idle</name>
    </location>
    <init ref="Medium.not_started"/>
    <transition>
      <source ref="Medium.not_started"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="102" y="17">Medium_state == Medium_Idle</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Medium.Idle"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="102" y="153">running() &amp;&amp;
Medium_carryData_buffer_length &gt; 0 &amp;&amp;
Receiver_data_buffer_length &lt; 4</label>
      <label kind="synchronisation" x="102" y="204">hurry!</label>
      <label kind="assignment" x="102" y="221">Medium_payload = Medium_carryData_buffer_payload[0],
Medium_carryData_buffer_take(0),
fired_Medium_Idle_to_Idle = true,
Receiver_data_buffer_put(Receiver_data, Medium_payload),
Medium_state = Medium_Idle,
Medium_payload = 0</label>
      <label kind="comments" x="102" y="323">Medium: Idle -&gt; Idle on carryData(payload) / Receiver.data(payload)</label>
      <nail x="94" y="161"/>
      <nail x="51" y="178"/>
    </transition>
    <transition>
      <source ref="Medium.Idle"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="102" y="357">running() &amp;&amp;
Medium_carryData_buffer_length &gt; 0</label>
      <label kind="synchronisation" x="102" y="391">hurry!</label>
      <label kind="assignment" x="102" y="408">Medium_payload = Medium_carryData_buffer_payload[0],
Medium_carryData_buffer_take(0),
fired_Medium_Idle_to_Idle_2 = true,
Medium_state = Medium_Idle,
Medium_payload = 0</label>
      <label kind="comments" x="102" y="493">Medium: Idle -&gt; Idle on carryData(payload)</label>
      <nail x="94" y="365"/>
      <nail x="51" y="382"/>
    </transition>
    <transition>
      <source ref="Medium.Idle"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="102" y="527">running() &amp;&amp;
Medium_carryAck_buffer_length &gt; 0 &amp;&amp;
Sender_ack_buffer_length &lt; 4</label>
      <label kind="synchronisation" x="102" y="578">hurry!</label>
      <label kind="assignment" x="102" y="595">Medium_payload = Medium_carryAck_buffer_payload[0],
Medium_carryAck_buffer_take(0),
fired_Medium_Idle_to_Idle_3 = true,
Sender_ack_buffer_put(Sender_ack, Medium_payload),
Medium_state = Medium_Idle,
Medium_payload = 0</label>
      <label kind="comments" x="102" y="697">Medium: Idle -&gt; Idle on carryAck(payload) / Sender.ack(payload)</label>
      <nail x="94" y="535"/>
      <nail x="51" y="552"/>
    </transition>
    <transition>
      <source ref="Medium.Idle"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="102" y="731">running() &amp;&amp;
Medium_carryAck_buffer_length &gt; 0</label>
      <label kind="synchronisation" x="102" y="765">hurry!</label>
      <label kind="assignment" x="102" y="782">Medium_payload = Medium_carryAck_buffer_payload[0],
Medium_carryAck_buffer_take(0),
fired_Medium_Idle_to_Idle_4 = true,
Medium_state = Medium_Idle,
Medium_payload = 0</label>
      <label kind="comments" x="102" y="867">Medium: Idle -&gt; Idle on carryAck(payload)</label>
      <nail x="94" y="739"/>
      <nail x="51" y="756"/>
    </transition>
  </template>
  <template>
    <name>Receiver</name>
    <location id="Receiver.not_started" x="0" y="0">
      <name x="16" y="-40">not_started</name>
    </location>
    <location id="Receiver.Listening" x="0" y="136">
      <name x="16" y="96">Listening</name>
    </location>
    <location id="Receiver.Delivering" x="0" y="765">
      <name x="16" y="725">Delivering</name>
    </location>
    <location id="Receiver.from_Listening" x="0" y="425">
      <name x="16" y="385">from_Listening</name>
      <committed/>
    </location>
    <init ref="Receiver.not_started"/>
    <transition>
      <source ref="Receiver.not_started"/>
      <target ref="Receiver.Listening"/>
      <label kind="guard" x="102" y="17">Receiver_state == Receiver_Listening</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Receiver.Delivering"/>
      <target ref="Receiver.Listening"/>
      <label kind="guard" x="102" y="782">running()</label>
      <label kind="synchronisation" x="102" y="799">hurry!</label>
      <label kind="assignment" x="102" y="816">fired_Receiver_Delivering_to_Listening = true,
Receiver_state = Receiver_Listening</label>
      <label kind="comments" x="102" y="850">Receiver: Delivering -&gt; Listening</label>
      <nail x="94" y="790"/>
      <nail x="-51" y="790"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Receiver.Listening"/>
      <target ref="Receiver.from_Listening"/>
      <label kind="guard" x="102" y="153">running() &amp;&amp;
Receiver_data_buffer_length &gt; 0 &amp;&amp;
Receiver_state != Receiver_Delivering &amp;&amp;
Medium_carryAck_buffer_length &lt; 4</label>
      <label kind="synchronisation" x="102" y="221">hurry!</label>
      <label kind="assignment" x="102" y="238">Receiver_got = Receiver_data_buffer_got[0],
Receiver_data_buffer_take(0),
fired_Receiver_Listening_to_IsNew = true,
Medium_carryAck_buffer_put(Medium_carryAck, Receiver_got),
busy = true</label>
      <label kind="comments" x="102" y="323">Receiver: Listening -&gt; IsNew on data(got) / Medium.carryAck(got)</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="425"/>
    </transition>
    <transition>
      <source ref="Receiver.from_Listening"/>
      <target ref="Receiver.Delivering"/>
      <label kind="guard" x="102" y="442">Receiver_got == Receiver_expected</label>
      <label kind="assignment" x="102" y="459">fired_Receiver_IsNew_to_Delivering = true,
Receiver_expected = 1 - Receiver_expected,
Receiver_state = Receiver_Delivering,
Receiver_got = 0,
busy = false</label>
      <label kind="comments" x="102" y="544">Receiver: IsNew -&gt; Delivering [got == expected] / expected = 1 - expected</label>
      <nail x="94" y="450"/>
      <nail x="-85" y="450"/>
      <nail x="-85" y="765"/>
    </transition>
    <transition>
      <source ref="Receiver.from_Listening"/>
      <target ref="Receiver.Listening"/>
      <label kind="guard" x="102" y="578">Receiver_got != Receiver_expected</label>
      <label kind="assignment" x="102" y="595">fired_Receiver_IsNew_to_Listening = true,
Receiver_state = Receiver_Listening,
Receiver_got = 0,
busy = false</label>
      <label kind="comments" x="102" y="663">Receiver: IsNew -&gt; Listening [else]</label>
      <nail x="94" y="586"/>
      <nail x="-51" y="586"/>
      <nail x="-51" y="136"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <declaration>void do_system_starts() {
  run_phase = phase_running;
  /* Sender: (initial) -&gt; Ready */
  fired_Sender_initial_to_Ready = true;
  Sender_state = Sender_Ready;
  /* Medium: (initial) -&gt; Idle */
  fired_Medium_initial_to_Idle = true;
  Medium_state = Medium_Idle;
  /* Receiver: (initial) -&gt; Listening */
  fired_Receiver_initial_to_Listening = true;
  Receiver_state = Receiver_Listening;
}</declaration>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-40">Ready</name>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="102" y="34">hurry!</label>
      <label kind="assignment" x="102" y="51">do_system_starts()</label>
      <label kind="comments" x="102" y="68">The objects take their initial transitions.
Sender: (initial) -&gt; Ready
Medium: (initial) -&gt; Idle</label>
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
      <label kind="guard" x="102" y="170">!busy</label>
      <label kind="synchronisation" x="102" y="187">settle!</label>
      <label kind="assignment" x="102" y="204">clear_fired()</label>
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
  <system>Sender_timer_clock = Timer(Sender_timer);
system Sender, Medium, Receiver, Runtime, Watcher, Sender_timer_clock;</system>
  <queries>
    <query>
      <formula>A[] !(!busy &amp;&amp; run_phase == phase_failed)</formula>
      <comment>within-bounds</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; system_deadlocked())</formula>
      <comment>deadlock-free</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Sender_initial_to_Ready</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Sender_Ready_to_Waiting</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Sender_Waiting_to_Waiting</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Sender_Waiting_to_Ready</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Medium_initial_to_Idle</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Medium_Idle_to_Idle</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Medium_Idle_to_Idle_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Medium_Idle_to_Idle_3</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Medium_Idle_to_Idle_4</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Receiver_initial_to_Listening</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Receiver_Listening_to_IsNew</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Receiver_IsNew_to_Delivering</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Receiver_IsNew_to_Listening</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Receiver_Delivering_to_Listening</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; !(!Sender_ready() || Sender_bit == Receiver_expected))</formula>
      <comment>in_step</comment>
    </query>
    <query>
      <formula>E&lt;&gt; (!busy &amp;&amp; running() &amp;&amp; Receiver_delivering())</formula>
      <comment>delivers</comment>
    </query>
  </queries>
</nta>
