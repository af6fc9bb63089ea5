<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* alternating-bit, translated by umlcheck. Change the model, not this file.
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
int[0, 4] Sender_queue_length = 0;
int[0, 1] Sender_queue_event[4];
int[0, 1] Sender_queue_acked[4];

/* Medium */
int[0, 1] Medium_state = no_state;
int[0, 1] Medium_payload = 0;
int[0, 4] Medium_queue_length = 0;
int[0, 2] Medium_queue_event[4];
int[0, 1] Medium_queue_payload[4];

/* Receiver */
int[0, 2] Receiver_state = no_state;
int[0, 1] Receiver_expected = 0;
int[0, 1] Receiver_got = 0;
int[0, 4] Receiver_queue_length = 0;
int[0, 1] Receiver_queue_event[4];
int[0, 1] Receiver_queue_got[4];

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
bool Sender_reacts() { return Sender_queue_event[0] == Sender_ack &amp;&amp; Sender_state == Sender_Waiting &amp;&amp; Sender_queue_acked[0] == Sender_bit; }
bool Medium_reacts() { return (Medium_queue_event[0] == Medium_carryData &amp;&amp; Medium_state == Medium_Idle) || (Medium_queue_event[0] == Medium_carryAck &amp;&amp; Medium_state == Medium_Idle); }
bool Receiver_reacts() { return Receiver_queue_event[0] == Receiver_data &amp;&amp; Receiver_state == Receiver_Listening; }
bool system_quiet() { return Sender_queue_event[0] == no_event &amp;&amp; Medium_queue_event[0] == no_event &amp;&amp; !(Receiver_state == Receiver_Delivering || Receiver_queue_event[0] != no_event); }
bool Sender_ready() { return Sender_state == Sender_Ready; }
bool Sender_waiting() { return Sender_state == Sender_Waiting; }
bool Receiver_delivering() { return Receiver_state == Receiver_Delivering; }
bool system_deadlocked() { return system_quiet() &amp;&amp; Sender_timer == -1 &amp;&amp; Sender_state != Sender_Ready; }

void Sender_queue_put(int[0, 1] new_event, int[0, 1] new_acked) {
  if (Sender_queue_length == 4) {
    run_phase = phase_failed;
  } else {
    Sender_queue_event[Sender_queue_length] = new_event;
    Sender_queue_acked[Sender_queue_length] = new_acked;
    Sender_queue_length++;
  }
}

void Sender_queue_take(int at) {
  Sender_queue_length--;
  while (at &lt; Sender_queue_length) {
    Sender_queue_event[at] = Sender_queue_event[at + 1];
    Sender_queue_acked[at] = Sender_queue_acked[at + 1];
    at++;
  }
  Sender_queue_event[at] = 0;
  Sender_queue_acked[at] = 0;
}

void Medium_queue_put(int[0, 2] new_event, int[0, 1] new_payload) {
  if (Medium_queue_length == 4) {
    run_phase = phase_failed;
  } else {
    Medium_queue_event[Medium_queue_length] = new_event;
    Medium_queue_payload[Medium_queue_length] = new_payload;
    Medium_queue_length++;
  }
}

void Medium_queue_take(int at) {
  Medium_queue_length--;
  while (at &lt; Medium_queue_length) {
    Medium_queue_event[at] = Medium_queue_event[at + 1];
    Medium_queue_payload[at] = Medium_queue_payload[at + 1];
    at++;
  }
  Medium_queue_event[at] = 0;
  Medium_queue_payload[at] = 0;
}

void Receiver_queue_put(int[0, 1] new_event, int[0, 1] new_got) {
  if (Receiver_queue_length == 4) {
    run_phase = phase_failed;
  } else {
    Receiver_queue_event[Receiver_queue_length] = new_event;
    Receiver_queue_got[Receiver_queue_length] = new_got;
    Receiver_queue_length++;
  }
}

void Receiver_queue_take(int at) {
  Receiver_queue_length--;
  while (at &lt; Receiver_queue_length) {
    Receiver_queue_event[at] = Receiver_queue_event[at + 1];
    Receiver_queue_got[at] = Receiver_queue_got[at + 1];
    at++;
  }
  Receiver_queue_event[at] = 0;
  Receiver_queue_got[at] = 0;
}
</declaration>
  <template>
    <name>Sender</name>
    <declaration>void do_Sender_Waiting_to_Ready() {
  Sender_acked = Sender_queue_acked[0];
  Sender_queue_take(0);
  /* Sender: Waiting -&gt; Ready on ack(acked) [acked == bit] / bit = 1 - bit */
  fired_Sender_Waiting_to_Ready = true;
  Sender_timer = -1;
  Sender_bit = 1 - Sender_bit;
  Sender_state = Sender_Ready;
  Sender_acked = 0;
}</declaration>
    <location id="Sender.not_started" x="0" y="0">
      <name x="16" y="-34">not_started</name>
    </location>
    <location id="Sender.Ready" x="540" y="0">
      <name x="556" y="-34">Ready</name>
    </location>
    <location id="Sender.Waiting" x="2074" y="0">
      <name x="2090" y="-34">Waiting</name>
    </location>
    <init ref="Sender.not_started"/>
    <transition>
      <source ref="Sender.not_started"/>
      <target ref="Sender.Ready"/>
      <label kind="guard" x="68" y="17">Sender_state == Sender_Ready</label>
      <label kind="synchronisation" x="68" y="34">settle?</label>
      <nail x="60" y="55"/>
      <nail x="404" y="55"/>
    </transition>
    <transition>
      <source ref="Sender.Waiting"/>
      <target ref="Sender.Waiting"/>
      <label kind="guard" x="2142" y="17">running() &amp;&amp;
Sender_timer == 0</label>
      <label kind="synchronisation" x="2142" y="51">hurry!</label>
      <label kind="assignment" x="2142" y="68">fired_Sender_Waiting_to_Waiting = true,
Sender_timer = -1,
Medium_queue_put(Medium_carryData, Sender_bit),
Sender_state = Sender_Waiting,
Sender_timer = 1</label>
      <label kind="comments" x="2142" y="153">Sender: Waiting -&gt; Waiting on after(3) / Medium.carryData(bit)</label>
      <nail x="2040" y="174"/>
      <nail x="3864" y="174"/>
      <nail x="2134" y="174"/>
    </transition>
    <transition>
      <source ref="Sender.Waiting"/>
      <target ref="Sender.Ready"/>
      <label kind="guard" x="2142" y="187">running() &amp;&amp;
Sender_queue_event[0] == Sender_ack &amp;&amp;
Sender_queue_acked[0] == Sender_bit</label>
      <label kind="synchronisation" x="2142" y="238">hurry!</label>
      <label kind="assignment" x="2142" y="255">do_Sender_Waiting_to_Ready()</label>
      <label kind="comments" x="2142" y="272">Sender: Waiting -&gt; Ready on ack(acked) [acked == bit] / bit = 1 - bit</label>
      <nail x="2134" y="293"/>
      <nail x="3864" y="293"/>
    </transition>
    <transition>
      <source ref="Sender.Ready"/>
      <target ref="Sender.Waiting"/>
      <label kind="guard" x="608" y="17">running() &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="608" y="51">offer!</label>
      <label kind="assignment" x="608" y="68">fired_Sender_Ready_to_Waiting = true,
Medium_queue_put(Medium_carryData, Sender_bit),
Sender_state = Sender_Waiting,
Sender_timer = 1</label>
      <label kind="comments" x="608" y="136">Sender: takes the input submit
Sender: Ready -&gt; Waiting on submit / Medium.carryData(bit)</label>
      <nail x="600" y="174"/>
      <nail x="1938" y="174"/>
    </transition>
  </template>
  <template>
    <name>Medium</name>
    <location id="Medium.not_started" x="0" y="0">
      <name x="16" y="-34">not_started</name>
    </location>
    <location id="Medium.Idle" x="540" y="0">
      <name x="556" y="-34">Idle</name>
    </location>
    <init ref="Medium.not_started"/>
    <transition>
      <source ref="Medium.not_started"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="68" y="17">Medium_state == Medium_Idle</label>
      <label kind="synchronisation" x="68" y="34">settle?</label>
      <nail x="60" y="55"/>
      <nail x="404" y="55"/>
    </transition>
    <transition>
      <source ref="Medium.Idle"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="608" y="17">running() &amp;&amp;
Medium_queue_event[0] == Medium_carryData</label>
      <label kind="synchronisation" x="608" y="51">hurry!</label>
      <label kind="assignment" x="608" y="68">Medium_payload = Medium_queue_payload[0],
Medium_queue_take(0),
fired_Medium_Idle_to_Idle = true,
Receiver_queue_put(Receiver_data, Medium_payload),
Medium_state = Medium_Idle,
Medium_payload = 0</label>
      <label kind="comments" x="608" y="170">Medium: Idle -&gt; Idle on carryData(payload) / Receiver.data(payload)</label>
      <nail x="506" y="191"/>
      <nail x="2106" y="191"/>
      <nail x="600" y="191"/>
    </transition>
    <transition>
      <source ref="Medium.Idle"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="608" y="204">running() &amp;&amp;
Medium_queue_event[0] == Medium_carryData</label>
      <label kind="synchronisation" x="608" y="238">hurry!</label>
      <label kind="assignment" x="608" y="255">Medium_payload = Medium_queue_payload[0],
Medium_queue_take(0),
fired_Medium_Idle_to_Idle_2 = true,
Medium_state = Medium_Idle,
Medium_payload = 0</label>
      <label kind="comments" x="608" y="340">Medium: Idle -&gt; Idle on carryData(payload)</label>
      <nail x="506" y="361"/>
      <nail x="2106" y="361"/>
      <nail x="600" y="361"/>
    </transition>
    <transition>
      <source ref="Medium.Idle"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="608" y="374">running() &amp;&amp;
Medium_queue_event[0] == Medium_carryAck</label>
      <label kind="synchronisation" x="608" y="408">hurry!</label>
      <label kind="assignment" x="608" y="425">Medium_payload = Medium_queue_payload[0],
Medium_queue_take(0),
fired_Medium_Idle_to_Idle_3 = true,
Sender_queue_put(Sender_ack, Medium_payload),
Medium_state = Medium_Idle,
Medium_payload = 0</label>
      <label kind="comments" x="608" y="527">Medium: Idle -&gt; Idle on carryAck(payload) / Sender.ack(payload)</label>
      <nail x="506" y="548"/>
      <nail x="2106" y="548"/>
      <nail x="600" y="548"/>
    </transition>
    <transition>
      <source ref="Medium.Idle"/>
      <target ref="Medium.Idle"/>
      <label kind="guard" x="608" y="561">running() &amp;&amp;
Medium_queue_event[0] == Medium_carryAck</label>
      <label kind="synchronisation" x="608" y="595">hurry!</label>
      <label kind="assignment" x="608" y="612">Medium_payload = Medium_queue_payload[0],
Medium_queue_take(0),
fired_Medium_Idle_to_Idle_4 = true,
Medium_state = Medium_Idle,
Medium_payload = 0</label>
      <label kind="comments" x="608" y="697">Medium: Idle -&gt; Idle on carryAck(payload)</label>
      <nail x="506" y="718"/>
      <nail x="2106" y="718"/>
      <nail x="600" y="718"/>
    </transition>
  </template>
  <template>
    <name>Receiver</name>
    <location id="Receiver.not_started" x="0" y="0">
      <name x="16" y="-34">not_started</name>
    </location>
    <location id="Receiver.Listening" x="540" y="0">
      <name x="556" y="-34">Listening</name>
    </location>
    <location id="Receiver.Delivering" x="3678" y="0">
      <name x="3694" y="-34">Delivering</name>
    </location>
    <location id="Receiver.from_Listening" x="2242" y="0">
      <name x="2258" y="-34">from_Listening</name>
      <committed/>
    </location>
    <init ref="Receiver.not_started"/>
    <transition>
      <source ref="Receiver.not_started"/>
      <target ref="Receiver.Listening"/>
      <label kind="guard" x="68" y="17">Receiver_state == Receiver_Listening</label>
      <label kind="synchronisation" x="68" y="34">settle?</label>
      <nail x="60" y="55"/>
      <nail x="404" y="55"/>
    </transition>
    <transition>
      <source ref="Receiver.Delivering"/>
      <target ref="Receiver.Listening"/>
      <label kind="guard" x="3746" y="17">running()</label>
      <label kind="synchronisation" x="3746" y="34">hurry!</label>
      <label kind="assignment" x="3746" y="51">fired_Receiver_Delivering_to_Listening = true,
Receiver_state = Receiver_Listening</label>
      <label kind="comments" x="3746" y="85">Receiver: Delivering -&gt; Listening</label>
      <nail x="3738" y="106"/>
      <nail x="4250" y="106"/>
    </transition>
    <transition>
      <source ref="Receiver.Listening"/>
      <target ref="Receiver.from_Listening"/>
      <label kind="guard" x="608" y="17">running() &amp;&amp;
Receiver_queue_event[0] == Receiver_data &amp;&amp;
Receiver_state != Receiver_Delivering</label>
      <label kind="synchronisation" x="608" y="68">hurry!</label>
      <label kind="assignment" x="608" y="85">Receiver_got = Receiver_queue_got[0],
Receiver_queue_take(0),
fired_Receiver_Listening_to_IsNew = true,
Medium_queue_put(Medium_carryAck, Receiver_got),
busy = true</label>
      <label kind="comments" x="608" y="170">Receiver: Listening -&gt; IsNew on data(got) / Medium.carryAck(got)</label>
      <nail x="600" y="191"/>
      <nail x="2106" y="191"/>
    </transition>
    <transition>
      <source ref="Receiver.from_Listening"/>
      <target ref="Receiver.Delivering"/>
      <label kind="guard" x="2310" y="17">Receiver_got == Receiver_expected</label>
      <label kind="assignment" x="2310" y="34">fired_Receiver_IsNew_to_Delivering = true,
Receiver_expected = 1 - Receiver_expected,
Receiver_state = Receiver_Delivering,
Receiver_got = 0,
busy = false</label>
      <label kind="comments" x="2310" y="119">Receiver: IsNew -&gt; Delivering [got == expected] / expected = 1 - expected</label>
      <nail x="2302" y="140"/>
      <nail x="3542" y="140"/>
    </transition>
    <transition>
      <source ref="Receiver.from_Listening"/>
      <target ref="Receiver.Listening"/>
      <label kind="guard" x="2310" y="153">Receiver_got != Receiver_expected</label>
      <label kind="assignment" x="2310" y="170">fired_Receiver_IsNew_to_Listening = true,
Receiver_state = Receiver_Listening,
Receiver_got = 0,
busy = false</label>
      <label kind="comments" x="2310" y="238">Receiver: IsNew -&gt; Listening [else]</label>
      <nail x="2302" y="259"/>
      <nail x="3542" y="259"/>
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
      <name x="16" y="-34">Ready</name>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="68" y="34">hurry!</label>
      <label kind="assignment" x="68" y="51">do_system_starts()</label>
      <label kind="comments" x="68" y="68">The objects take their initial transitions.
Sender: (initial) -&gt; Ready
Medium: (initial) -&gt; Idle</label>
      <nail x="-34" y="123"/>
      <nail x="1524" y="123"/>
      <nail x="60" y="123"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="136">running() &amp;&amp;
Sender_queue_event[0] != no_event &amp;&amp;
!Sender_reacts()</label>
      <label kind="synchronisation" x="68" y="187">hurry!</label>
      <label kind="assignment" x="68" y="204">Sender_queue_take(0)</label>
      <label kind="comments" x="68" y="221">Sender: drops the event, as it fires no transition</label>
      <nail x="-34" y="242"/>
      <nail x="1524" y="242"/>
      <nail x="60" y="242"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="255">running() &amp;&amp;
Medium_queue_event[0] != no_event &amp;&amp;
!Medium_reacts()</label>
      <label kind="synchronisation" x="68" y="306">hurry!</label>
      <label kind="assignment" x="68" y="323">Medium_queue_take(0)</label>
      <label kind="comments" x="68" y="340">Medium: drops the event, as it fires no transition</label>
      <nail x="-34" y="361"/>
      <nail x="1524" y="361"/>
      <nail x="60" y="361"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="374">running() &amp;&amp;
Receiver_queue_event[0] != no_event &amp;&amp;
Receiver_state != Receiver_Delivering &amp;&amp;
!Receiver_reacts()</label>
      <label kind="synchronisation" x="68" y="442">hurry!</label>
      <label kind="assignment" x="68" y="459">Receiver_queue_take(0)</label>
      <label kind="comments" x="68" y="476">Receiver: drops the event, as it fires no transition</label>
      <nail x="-34" y="497"/>
      <nail x="1524" y="497"/>
      <nail x="60" y="497"/>
    </transition>
  </template>
  <template>
    <name>Watcher</name>
    <location id="Watcher.between_steps" x="0" y="0">
      <name x="16" y="-34">between_steps</name>
    </location>
    <location id="Watcher.after_step" x="365" y="0">
      <name x="381" y="-34">after_step</name>
      <committed/>
    </location>
    <init ref="Watcher.between_steps"/>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="17">hurry?</label>
      <nail x="60" y="38"/>
      <nail x="229" y="38"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="51">offer?</label>
      <nail x="60" y="72"/>
      <nail x="229" y="72"/>
    </transition>
    <transition>
      <source ref="Watcher.after_step"/>
      <target ref="Watcher.between_steps"/>
      <label kind="guard" x="433" y="17">!busy</label>
      <label kind="synchronisation" x="433" y="34">settle!</label>
      <label kind="assignment" x="433" y="51">clear_fired()</label>
      <nail x="425" y="72"/>
      <nail x="601" y="72"/>
    </transition>
  </template>
  <template>
    <name>Timer</name>
    <parameter>countdown &amp;left</parameter>
    <declaration>clock elapsed;
countdown wait = 0;</declaration>
    <location id="Timer.timer_new" x="0" y="0">
      <name x="16" y="-34">timer_new</name>
    </location>
    <location id="Timer.timer_off" x="687" y="0">
      <name x="703" y="-34">timer_off</name>
    </location>
    <location id="Timer.timer_on" x="1857" y="0">
      <name x="1873" y="-34">timer_on</name>
      <label kind="invariant" x="1873" y="17">elapsed &lt;= wait</label>
    </location>
    <init ref="Timer.timer_new"/>
    <transition>
      <source ref="Timer.timer_new"/>
      <target ref="Timer.timer_off"/>
      <label kind="synchronisation" x="68" y="17">hurry?</label>
      <label kind="assignment" x="68" y="34">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="68" y="68">The system starts.</label>
      <nail x="60" y="89"/>
      <nail x="551" y="89"/>
    </transition>
    <transition>
      <source ref="Timer.timer_off"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="755" y="17">left &gt; 0</label>
      <label kind="synchronisation" x="755" y="34">settle?</label>
      <label kind="assignment" x="755" y="51">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="755" y="102">A step has started the timer.</label>
      <nail x="747" y="123"/>
      <nail x="1721" y="123"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="1925" y="17">left &gt; 0 &amp;&amp;
left != ticking</label>
      <label kind="synchronisation" x="1925" y="51">settle?</label>
      <label kind="assignment" x="1925" y="68">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="1925" y="119">A step has started it again.</label>
      <nail x="1823" y="140"/>
      <nail x="2891" y="140"/>
      <nail x="1917" y="140"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="1925" y="153">left &lt;= 0</label>
      <label kind="synchronisation" x="1925" y="170">settle?</label>
      <label kind="assignment" x="1925" y="187">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="1925" y="221">A step has stopped it.</label>
      <nail x="1917" y="242"/>
      <nail x="2891" y="242"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="1925" y="255">elapsed &gt;= wait</label>
      <label kind="assignment" x="1925" y="272">left = 0,
wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="1925" y="323">It is due.</label>
      <nail x="1917" y="344"/>
      <nail x="2891" y="344"/>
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
