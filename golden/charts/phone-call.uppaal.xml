<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* phone-call, translated by umlcheck. Change the model, not this file.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 phone-call.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int Caller_before_graph_f1 = 0;
const int Caller_before_start = 1;
const int Caller_before_busy_Busy = 2;
const int Caller_before_ring_Ring = 3;
const int Caller_before_done_end = 4;
const int Caller_before_ref_f2 = 5;
const int Caller_to_send_Off_hook_1 = 6;
const int Caller_to_receive_Dial_tone_2 = 7;
const int Caller_before_ref_f3 = 8;
const int Caller_to_send_Number_3 = 9;
const int Caller_after_outcome = 10;
const int Caller_before_ref_f4 = 11;
const int Caller_to_receive_Busy_tone_4 = 12;
const int Caller_before_ref_f5 = 13;
const int Caller_to_receive_Ring_back_6 = 14;
const int Caller_before_ref_f6 = 15;
const int Caller_to_receive_Connected_8 = 16;
const int Caller_before_ref_f7 = 17;
const int Caller_to_send_On_hook_9 = 18;
const int Caller_finished = 19;
const int Switch_before_graph_f1 = 0;
const int Switch_before_start = 1;
const int Switch_before_busy_Busy = 2;
const int Switch_before_ring_Ring = 3;
const int Switch_before_done_end = 4;
const int Switch_before_ref_f2 = 5;
const int Switch_to_receive_Off_hook_1 = 6;
const int Switch_to_send_Dial_tone_2 = 7;
const int Switch_before_ref_f3 = 8;
const int Switch_to_receive_Number_3 = 9;
const int Switch_after_outcome = 10;
const int Switch_before_ref_f4 = 11;
const int Switch_to_send_Busy_tone_4 = 12;
const int Switch_before_ref_f5 = 13;
const int Switch_to_send_Ring_5 = 14;
const int Switch_to_send_Ring_back_6 = 15;
const int Switch_before_ref_f6 = 16;
const int Switch_to_receive_Off_hook_7 = 17;
const int Switch_to_send_Connected_8 = 18;
const int Switch_before_ref_f7 = 19;
const int Switch_to_receive_On_hook_9 = 20;
const int Switch_to_send_Disconnected_10 = 21;
const int Switch_finished = 22;
const int Callee_before_graph_f1 = 0;
const int Callee_before_start = 1;
const int Callee_before_busy_Busy = 2;
const int Callee_before_ring_Ring = 3;
const int Callee_before_done_end = 4;
const int Callee_after_outcome = 5;
const int Callee_before_ref_f5 = 6;
const int Callee_to_receive_Ring_5 = 7;
const int Callee_before_ref_f6 = 8;
const int Callee_to_send_Off_hook_7 = 9;
const int Callee_before_ref_f7 = 10;
const int Callee_to_receive_Disconnected_10 = 11;
const int Callee_finished = 12;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;

/* One for each step that several processes take together. The sender's guard says that the others are ready. */
urgent broadcast chan graph_f1_begins;
urgent broadcast chan graph_f1_comes_to_start;
urgent broadcast chan ref_f2_begins;
urgent broadcast chan ref_f3_begins;
urgent broadcast chan graph_f1_chooses_busy_Busy;
urgent broadcast chan graph_f1_chooses_ring_Ring;
urgent broadcast chan graph_f1_comes_to_busy_Busy;
urgent broadcast chan ref_f4_begins;
urgent broadcast chan graph_f1_comes_to_ring_Ring;
urgent broadcast chan ref_f5_begins;
urgent broadcast chan ref_f6_begins;
urgent broadcast chan ref_f7_begins;
urgent broadcast chan graph_f1_comes_to_done_end;

/* The system */
int[0, 2] run_phase = phase_starting;
bool Off_hook_1_under_way = false;
bool Dial_tone_2_under_way = false;
bool Number_3_under_way = false;
bool Busy_tone_4_under_way = false;
bool Ring_5_under_way = false;
bool Ring_back_6_under_way = false;
bool Off_hook_7_under_way = false;
bool Connected_8_under_way = false;
bool On_hook_9_under_way = false;
bool Disconnected_10_under_way = false;

/* Caller */
int[0, 19] Caller_at = Caller_before_graph_f1;

/* Switch */
int[0, 22] Switch_at = Switch_before_graph_f1;

/* Callee */
int[0, 12] Callee_at = Callee_before_graph_f1;

bool running() { return run_phase == phase_running; }
bool Caller_can_move() { return (Caller_at == Caller_before_graph_f1 &amp;&amp; Switch_at == Switch_before_graph_f1 &amp;&amp; Callee_at == Callee_before_graph_f1) || (Caller_at == Caller_before_start &amp;&amp; Switch_at == Switch_before_start &amp;&amp; Callee_at == Callee_before_start) || (Caller_at == Caller_before_ref_f2 &amp;&amp; Switch_at == Switch_before_ref_f2) || Caller_at == Caller_to_send_Off_hook_1 || (Caller_at == Caller_to_receive_Dial_tone_2 &amp;&amp; Dial_tone_2_under_way) || (Caller_at == Caller_before_ref_f3 &amp;&amp; Switch_at == Switch_before_ref_f3) || Caller_at == Caller_to_send_Number_3 || (Caller_at == Caller_after_outcome &amp;&amp; Switch_at == Switch_after_outcome &amp;&amp; Callee_at == Callee_after_outcome) || (Caller_at == Caller_before_busy_Busy &amp;&amp; Switch_at == Switch_before_busy_Busy &amp;&amp; Callee_at == Callee_before_busy_Busy) || (Caller_at == Caller_before_ref_f4 &amp;&amp; Switch_at == Switch_before_ref_f4) || (Caller_at == Caller_to_receive_Busy_tone_4 &amp;&amp; Busy_tone_4_under_way) || (Caller_at == Caller_before_ring_Ring &amp;&amp; Switch_at == Switch_before_ring_Ring &amp;&amp; Callee_at == Callee_before_ring_Ring) || (Caller_at == Caller_before_ref_f5 &amp;&amp; Switch_at == Switch_before_ref_f5 &amp;&amp; Callee_at == Callee_before_ref_f5) || (Caller_at == Caller_to_receive_Ring_back_6 &amp;&amp; Ring_back_6_under_way) || (Caller_at == Caller_before_ref_f6 &amp;&amp; Switch_at == Switch_before_ref_f6 &amp;&amp; Callee_at == Callee_before_ref_f6) || (Caller_at == Caller_to_receive_Connected_8 &amp;&amp; Connected_8_under_way) || (Caller_at == Caller_before_ref_f7 &amp;&amp; Switch_at == Switch_before_ref_f7 &amp;&amp; Callee_at == Callee_before_ref_f7) || Caller_at == Caller_to_send_On_hook_9 || (Caller_at == Caller_before_done_end &amp;&amp; Switch_at == Switch_before_done_end &amp;&amp; Callee_at == Callee_before_done_end); }
bool Switch_can_move() { return (Switch_at == Switch_to_receive_Off_hook_1 &amp;&amp; Off_hook_1_under_way) || Switch_at == Switch_to_send_Dial_tone_2 || (Switch_at == Switch_to_receive_Number_3 &amp;&amp; Number_3_under_way) || Switch_at == Switch_to_send_Busy_tone_4 || Switch_at == Switch_to_send_Ring_5 || Switch_at == Switch_to_send_Ring_back_6 || (Switch_at == Switch_to_receive_Off_hook_7 &amp;&amp; Off_hook_7_under_way) || Switch_at == Switch_to_send_Connected_8 || (Switch_at == Switch_to_receive_On_hook_9 &amp;&amp; On_hook_9_under_way) || Switch_at == Switch_to_send_Disconnected_10; }
bool Callee_can_move() { return (Callee_at == Callee_to_receive_Ring_5 &amp;&amp; Ring_5_under_way) || Callee_at == Callee_to_send_Off_hook_7 || (Callee_at == Callee_to_receive_Disconnected_10 &amp;&amp; Disconnected_10_under_way); }
bool system_idle() { return !Caller_can_move() &amp;&amp; !Switch_can_move() &amp;&amp; !Callee_can_move(); }
bool system_deadlocked() { return system_idle() &amp;&amp; !(Caller_at == Caller_finished &amp;&amp; Switch_at == Switch_finished &amp;&amp; Callee_at == Callee_finished); }
</declaration>
  <template>
    <name>Caller</name>
    <location id="Caller.before_graph_f1" x="0" y="0">
      <name x="16" y="-34">before_graph_f1</name>
    </location>
    <location id="Caller.before_start" x="687" y="0">
      <name x="703" y="-34">before_start</name>
    </location>
    <location id="Caller.before_busy_Busy" x="7393" y="0">
      <name x="7409" y="-34">before_busy_Busy</name>
    </location>
    <location id="Caller.before_ring_Ring" x="7393" y="238">
      <name x="7409" y="204">before_ring_Ring</name>
    </location>
    <location id="Caller.before_done_end" x="10154" y="0">
      <name x="10170" y="-34">before_done_end</name>
    </location>
    <location id="Caller.before_ref_f2" x="1710" y="0">
      <name x="1726" y="-34">before_ref_f2</name>
    </location>
    <location id="Caller.to_send_Off_hook_1" x="2397" y="0">
      <name x="2413" y="-34">to_send_Off_hook_1</name>
    </location>
    <location id="Caller.to_receive_Dial_tone_2" x="3588" y="0">
      <name x="3604" y="-34">to_receive_Dial_tone_2</name>
    </location>
    <location id="Caller.before_ref_f3" x="4478" y="0">
      <name x="4494" y="-34">before_ref_f3</name>
    </location>
    <location id="Caller.to_send_Number_3" x="5165" y="0">
      <name x="5181" y="-34">to_send_Number_3</name>
    </location>
    <location id="Caller.after_outcome" x="6370" y="0">
      <name x="6386" y="-34">after_outcome</name>
    </location>
    <location id="Caller.before_ref_f4" x="8577" y="0">
      <name x="8593" y="-34">before_ref_f4</name>
    </location>
    <location id="Caller.to_receive_Busy_tone_4" x="9264" y="0">
      <name x="9280" y="-34">to_receive_Busy_tone_4</name>
    </location>
    <location id="Caller.before_ref_f5" x="8577" y="204">
      <name x="8593" y="170">before_ref_f5</name>
    </location>
    <location id="Caller.to_receive_Ring_back_6" x="9264" y="204">
      <name x="9280" y="170">to_receive_Ring_back_6</name>
    </location>
    <location id="Caller.before_ref_f6" x="10154" y="238">
      <name x="10170" y="204">before_ref_f6</name>
    </location>
    <location id="Caller.to_receive_Connected_8" x="11338" y="85">
      <name x="11354" y="51">to_receive_Connected_8</name>
    </location>
    <location id="Caller.before_ref_f7" x="12228" y="0">
      <name x="12244" y="-34">before_ref_f7</name>
    </location>
    <location id="Caller.to_send_On_hook_9" x="12915" y="0">
      <name x="12931" y="-34">to_send_On_hook_9</name>
    </location>
    <location id="Caller.finished" x="11338" y="0">
      <name x="11354" y="-34">finished</name>
    </location>
    <init ref="Caller.before_graph_f1"/>
    <transition>
      <source ref="Caller.before_graph_f1"/>
      <target ref="Caller.before_start"/>
      <label kind="guard" x="68" y="17">running() &amp;&amp;
Switch_at == Switch_before_graph_f1 &amp;&amp;
Callee_at == Callee_before_graph_f1</label>
      <label kind="synchronisation" x="68" y="68">graph_f1_begins!</label>
      <label kind="assignment" x="68" y="85">Caller_at = Caller_before_start,
Switch_at = Switch_before_start,
Callee_at = Callee_before_start</label>
      <label kind="comments" x="68" y="136">graph f1: begins</label>
      <nail x="60" y="157"/>
      <nail x="551" y="157"/>
    </transition>
    <transition>
      <source ref="Caller.before_start"/>
      <target ref="Caller.before_ref_f2"/>
      <label kind="guard" x="755" y="17">running() &amp;&amp;
Switch_at == Switch_before_start &amp;&amp;
Callee_at == Callee_before_start</label>
      <label kind="synchronisation" x="755" y="68">graph_f1_comes_to_start!</label>
      <label kind="assignment" x="755" y="85">Caller_at = Caller_before_ref_f2,
Switch_at = Switch_before_ref_f2,
Callee_at = Callee_after_outcome</label>
      <label kind="comments" x="755" y="136">graph f1: comes to (start)</label>
      <nail x="747" y="157"/>
      <nail x="1574" y="157"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f2"/>
      <target ref="Caller.to_send_Off_hook_1"/>
      <label kind="guard" x="1778" y="17">running() &amp;&amp;
Switch_at == Switch_before_ref_f2</label>
      <label kind="synchronisation" x="1778" y="51">ref_f2_begins!</label>
      <label kind="assignment" x="1778" y="68">Caller_at = Caller_to_send_Off_hook_1,
Switch_at = Switch_to_receive_Off_hook_1</label>
      <label kind="comments" x="1778" y="102">ref f2: begins</label>
      <nail x="1770" y="123"/>
      <nail x="2261" y="123"/>
    </transition>
    <transition>
      <source ref="Caller.to_send_Off_hook_1"/>
      <target ref="Caller.to_receive_Dial_tone_2"/>
      <label kind="guard" x="2465" y="17">running()</label>
      <label kind="synchronisation" x="2465" y="34">hurry!</label>
      <label kind="assignment" x="2465" y="51">Off_hook_1_under_way = true,
Caller_at = Caller_to_receive_Dial_tone_2</label>
      <label kind="comments" x="2465" y="85">Caller: sends message 1 `off_hook` to Switch</label>
      <nail x="2457" y="106"/>
      <nail x="3452" y="106"/>
    </transition>
    <transition>
      <source ref="Caller.to_receive_Dial_tone_2"/>
      <target ref="Caller.before_ref_f3"/>
      <label kind="guard" x="3656" y="17">running() &amp;&amp;
Dial_tone_2_under_way</label>
      <label kind="synchronisation" x="3656" y="51">hurry!</label>
      <label kind="assignment" x="3656" y="68">Dial_tone_2_under_way = false,
Caller_at = Caller_before_ref_f3</label>
      <label kind="comments" x="3656" y="102">Switch -&gt; Caller: message 2 `dial_tone`</label>
      <nail x="3648" y="123"/>
      <nail x="4342" y="123"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f3"/>
      <target ref="Caller.to_send_Number_3"/>
      <label kind="guard" x="4546" y="17">running() &amp;&amp;
Switch_at == Switch_before_ref_f3</label>
      <label kind="synchronisation" x="4546" y="51">ref_f3_begins!</label>
      <label kind="assignment" x="4546" y="68">Caller_at = Caller_to_send_Number_3,
Switch_at = Switch_to_receive_Number_3</label>
      <label kind="comments" x="4546" y="102">ref f3: begins</label>
      <nail x="4538" y="123"/>
      <nail x="5029" y="123"/>
    </transition>
    <transition>
      <source ref="Caller.to_send_Number_3"/>
      <target ref="Caller.after_outcome"/>
      <label kind="guard" x="5233" y="17">running()</label>
      <label kind="synchronisation" x="5233" y="34">hurry!</label>
      <label kind="assignment" x="5233" y="51">Number_3_under_way = true,
Caller_at = Caller_after_outcome</label>
      <label kind="comments" x="5233" y="85">Caller: sends message 3 `number(4711)` to Switch</label>
      <nail x="5225" y="106"/>
      <nail x="6234" y="106"/>
    </transition>
    <transition>
      <source ref="Caller.after_outcome"/>
      <target ref="Caller.before_busy_Busy"/>
      <label kind="guard" x="6438" y="17">running() &amp;&amp;
Switch_at == Switch_after_outcome &amp;&amp;
Callee_at == Callee_after_outcome</label>
      <label kind="synchronisation" x="6438" y="68">graph_f1_chooses_busy_Busy!</label>
      <label kind="assignment" x="6438" y="85">Caller_at = Caller_before_busy_Busy,
Switch_at = Switch_before_busy_Busy,
Callee_at = Callee_before_busy_Busy</label>
      <label kind="comments" x="6438" y="136">graph f1: chooses busy (Busy)</label>
      <nail x="6430" y="157"/>
      <nail x="7257" y="157"/>
    </transition>
    <transition>
      <source ref="Caller.after_outcome"/>
      <target ref="Caller.before_ring_Ring"/>
      <label kind="guard" x="6438" y="170">running() &amp;&amp;
Switch_at == Switch_after_outcome &amp;&amp;
Callee_at == Callee_after_outcome</label>
      <label kind="synchronisation" x="6438" y="221">graph_f1_chooses_ring_Ring!</label>
      <label kind="assignment" x="6438" y="238">Caller_at = Caller_before_ring_Ring,
Switch_at = Switch_before_ring_Ring,
Callee_at = Callee_before_ring_Ring</label>
      <label kind="comments" x="6438" y="289">graph f1: chooses ring (Ring)</label>
      <nail x="6430" y="310"/>
      <nail x="7257" y="310"/>
    </transition>
    <transition>
      <source ref="Caller.before_busy_Busy"/>
      <target ref="Caller.before_ref_f4"/>
      <label kind="guard" x="7461" y="17">running() &amp;&amp;
Switch_at == Switch_before_busy_Busy &amp;&amp;
Callee_at == Callee_before_busy_Busy</label>
      <label kind="synchronisation" x="7461" y="68">graph_f1_comes_to_busy_Busy!</label>
      <label kind="assignment" x="7461" y="85">Caller_at = Caller_before_ref_f4,
Switch_at = Switch_before_ref_f4,
Callee_at = Callee_before_done_end</label>
      <label kind="comments" x="7461" y="136">graph f1: comes to busy (Busy)</label>
      <nail x="7453" y="157"/>
      <nail x="8441" y="157"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f4"/>
      <target ref="Caller.to_receive_Busy_tone_4"/>
      <label kind="guard" x="8645" y="17">running() &amp;&amp;
Switch_at == Switch_before_ref_f4</label>
      <label kind="synchronisation" x="8645" y="51">ref_f4_begins!</label>
      <label kind="assignment" x="8645" y="68">Caller_at = Caller_to_receive_Busy_tone_4,
Switch_at = Switch_to_send_Busy_tone_4</label>
      <label kind="comments" x="8645" y="102">ref f4: begins</label>
      <nail x="8637" y="123"/>
      <nail x="9128" y="123"/>
    </transition>
    <transition>
      <source ref="Caller.to_receive_Busy_tone_4"/>
      <target ref="Caller.before_done_end"/>
      <label kind="guard" x="9332" y="17">running() &amp;&amp;
Busy_tone_4_under_way</label>
      <label kind="synchronisation" x="9332" y="51">hurry!</label>
      <label kind="assignment" x="9332" y="68">Busy_tone_4_under_way = false,
Caller_at = Caller_before_done_end</label>
      <label kind="comments" x="9332" y="102">Switch -&gt; Caller: message 4 `busy_tone`</label>
      <nail x="9324" y="123"/>
      <nail x="10018" y="123"/>
    </transition>
    <transition>
      <source ref="Caller.before_ring_Ring"/>
      <target ref="Caller.before_ref_f5"/>
      <label kind="guard" x="7461" y="255">running() &amp;&amp;
Switch_at == Switch_before_ring_Ring &amp;&amp;
Callee_at == Callee_before_ring_Ring</label>
      <label kind="synchronisation" x="7461" y="306">graph_f1_comes_to_ring_Ring!</label>
      <label kind="assignment" x="7461" y="323">Caller_at = Caller_before_ref_f5,
Switch_at = Switch_before_ref_f5,
Callee_at = Callee_before_ref_f5</label>
      <label kind="comments" x="7461" y="374">graph f1: comes to ring (Ring)</label>
      <nail x="7453" y="395"/>
      <nail x="8441" y="395"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f5"/>
      <target ref="Caller.to_receive_Ring_back_6"/>
      <label kind="guard" x="8645" y="221">running() &amp;&amp;
Switch_at == Switch_before_ref_f5 &amp;&amp;
Callee_at == Callee_before_ref_f5</label>
      <label kind="synchronisation" x="8645" y="272">ref_f5_begins!</label>
      <label kind="assignment" x="8645" y="289">Caller_at = Caller_to_receive_Ring_back_6,
Switch_at = Switch_to_send_Ring_5,
Callee_at = Callee_to_receive_Ring_5</label>
      <label kind="comments" x="8645" y="340">ref f5: begins</label>
      <nail x="8637" y="361"/>
      <nail x="9128" y="361"/>
    </transition>
    <transition>
      <source ref="Caller.to_receive_Ring_back_6"/>
      <target ref="Caller.before_ref_f6"/>
      <label kind="guard" x="9332" y="221">running() &amp;&amp;
Ring_back_6_under_way</label>
      <label kind="synchronisation" x="9332" y="255">hurry!</label>
      <label kind="assignment" x="9332" y="272">Ring_back_6_under_way = false,
Caller_at = Caller_before_ref_f6</label>
      <label kind="comments" x="9332" y="306">Switch -&gt; Caller: message 6 `ring_back`</label>
      <nail x="9324" y="327"/>
      <nail x="10018" y="327"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f6"/>
      <target ref="Caller.to_receive_Connected_8"/>
      <label kind="guard" x="10222" y="255">running() &amp;&amp;
Switch_at == Switch_before_ref_f6 &amp;&amp;
Callee_at == Callee_before_ref_f6</label>
      <label kind="synchronisation" x="10222" y="306">ref_f6_begins!</label>
      <label kind="assignment" x="10222" y="323">Caller_at = Caller_to_receive_Connected_8,
Switch_at = Switch_to_receive_Off_hook_7,
Callee_at = Callee_to_send_Off_hook_7</label>
      <label kind="comments" x="10222" y="374">ref f6: begins</label>
      <nail x="10214" y="395"/>
      <nail x="11202" y="395"/>
    </transition>
    <transition>
      <source ref="Caller.to_receive_Connected_8"/>
      <target ref="Caller.before_ref_f7"/>
      <label kind="guard" x="11406" y="102">running() &amp;&amp;
Connected_8_under_way</label>
      <label kind="synchronisation" x="11406" y="136">hurry!</label>
      <label kind="assignment" x="11406" y="153">Connected_8_under_way = false,
Caller_at = Caller_before_ref_f7</label>
      <label kind="comments" x="11406" y="187">Switch -&gt; Caller: message 8 `connected`</label>
      <nail x="11398" y="208"/>
      <nail x="12092" y="208"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f7"/>
      <target ref="Caller.to_send_On_hook_9"/>
      <label kind="guard" x="12296" y="17">running() &amp;&amp;
Switch_at == Switch_before_ref_f7 &amp;&amp;
Callee_at == Callee_before_ref_f7</label>
      <label kind="synchronisation" x="12296" y="68">ref_f7_begins!</label>
      <label kind="assignment" x="12296" y="85">Caller_at = Caller_to_send_On_hook_9,
Switch_at = Switch_to_receive_On_hook_9,
Callee_at = Callee_to_receive_Disconnected_10</label>
      <label kind="comments" x="12296" y="136">ref f7: begins</label>
      <nail x="12288" y="157"/>
      <nail x="12779" y="157"/>
    </transition>
    <transition>
      <source ref="Caller.to_send_On_hook_9"/>
      <target ref="Caller.before_done_end"/>
      <label kind="guard" x="12983" y="17">running()</label>
      <label kind="synchronisation" x="12983" y="34">hurry!</label>
      <label kind="assignment" x="12983" y="51">On_hook_9_under_way = true,
Caller_at = Caller_before_done_end</label>
      <label kind="comments" x="12983" y="85">Caller: sends message 9 `on_hook` to Switch</label>
      <nail x="12975" y="106"/>
      <nail x="13970" y="106"/>
    </transition>
    <transition>
      <source ref="Caller.before_done_end"/>
      <target ref="Caller.finished"/>
      <label kind="guard" x="10222" y="17">running() &amp;&amp;
Switch_at == Switch_before_done_end &amp;&amp;
Callee_at == Callee_before_done_end</label>
      <label kind="synchronisation" x="10222" y="68">graph_f1_comes_to_done_end!</label>
      <label kind="assignment" x="10222" y="85">Caller_at = Caller_finished,
Switch_at = Switch_finished,
Callee_at = Callee_finished</label>
      <label kind="comments" x="10222" y="136">graph f1: comes to done (end)</label>
      <nail x="10214" y="157"/>
      <nail x="11202" y="157"/>
    </transition>
  </template>
  <template>
    <name>Switch</name>
    <location id="Switch.before_graph_f1" x="0" y="0">
      <name x="16" y="-34">before_graph_f1</name>
    </location>
    <location id="Switch.before_start" x="365" y="0">
      <name x="381" y="-34">before_start</name>
    </location>
    <location id="Switch.before_busy_Busy" x="4810" y="0">
      <name x="4826" y="-34">before_busy_Busy</name>
    </location>
    <location id="Switch.before_ring_Ring" x="4810" y="119">
      <name x="4826" y="85">before_ring_Ring</name>
    </location>
    <location id="Switch.before_done_end" x="6731" y="0">
      <name x="6747" y="-34">before_done_end</name>
    </location>
    <location id="Switch.before_ref_f2" x="730" y="0">
      <name x="746" y="-34">before_ref_f2</name>
    </location>
    <location id="Switch.to_receive_Off_hook_1" x="1095" y="0">
      <name x="1111" y="-34">to_receive_Off_hook_1</name>
    </location>
    <location id="Switch.to_send_Dial_tone_2" x="1985" y="0">
      <name x="2001" y="-34">to_send_Dial_tone_2</name>
    </location>
    <location id="Switch.before_ref_f3" x="3176" y="0">
      <name x="3192" y="-34">before_ref_f3</name>
    </location>
    <location id="Switch.to_receive_Number_3" x="3541" y="0">
      <name x="3557" y="-34">to_receive_Number_3</name>
    </location>
    <location id="Switch.after_outcome" x="4445" y="0">
      <name x="4461" y="-34">after_outcome</name>
    </location>
    <location id="Switch.before_ref_f4" x="5175" y="0">
      <name x="5191" y="-34">before_ref_f4</name>
    </location>
    <location id="Switch.to_send_Busy_tone_4" x="5540" y="0">
      <name x="5556" y="-34">to_send_Busy_tone_4</name>
    </location>
    <location id="Switch.before_ref_f5" x="5175" y="119">
      <name x="5191" y="85">before_ref_f5</name>
    </location>
    <location id="Switch.to_send_Ring_5" x="5540" y="187">
      <name x="5556" y="153">to_send_Ring_5</name>
    </location>
    <location id="Switch.to_send_Ring_back_6" x="6731" y="119">
      <name x="6747" y="85">to_send_Ring_back_6</name>
    </location>
    <location id="Switch.before_ref_f6" x="7922" y="85">
      <name x="7938" y="51">before_ref_f6</name>
    </location>
    <location id="Switch.to_receive_Off_hook_7" x="8287" y="0">
      <name x="8303" y="-34">to_receive_Off_hook_7</name>
    </location>
    <location id="Switch.to_send_Connected_8" x="9177" y="0">
      <name x="9193" y="-34">to_send_Connected_8</name>
    </location>
    <location id="Switch.before_ref_f7" x="10368" y="0">
      <name x="10384" y="-34">before_ref_f7</name>
    </location>
    <location id="Switch.to_receive_On_hook_9" x="10733" y="0">
      <name x="10749" y="-34">to_receive_On_hook_9</name>
    </location>
    <location id="Switch.to_send_Disconnected_10" x="11623" y="0">
      <name x="11639" y="-34">to_send_Disconnected_10</name>
    </location>
    <location id="Switch.finished" x="7922" y="0">
      <name x="7938" y="-34">finished</name>
    </location>
    <init ref="Switch.before_graph_f1"/>
    <transition>
      <source ref="Switch.before_graph_f1"/>
      <target ref="Switch.before_start"/>
      <label kind="synchronisation" x="68" y="17">graph_f1_begins?</label>
      <nail x="60" y="38"/>
      <nail x="229" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.before_start"/>
      <target ref="Switch.before_ref_f2"/>
      <label kind="synchronisation" x="433" y="17">graph_f1_comes_to_start?</label>
      <nail x="425" y="38"/>
      <nail x="594" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f2"/>
      <target ref="Switch.to_receive_Off_hook_1"/>
      <label kind="synchronisation" x="798" y="17">ref_f2_begins?</label>
      <nail x="790" y="38"/>
      <nail x="959" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f3"/>
      <target ref="Switch.to_receive_Number_3"/>
      <label kind="synchronisation" x="3244" y="17">ref_f3_begins?</label>
      <nail x="3236" y="38"/>
      <nail x="3405" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.after_outcome"/>
      <target ref="Switch.before_busy_Busy"/>
      <label kind="synchronisation" x="4513" y="17">graph_f1_chooses_busy_Busy?</label>
      <nail x="4505" y="38"/>
      <nail x="4674" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.after_outcome"/>
      <target ref="Switch.before_ring_Ring"/>
      <label kind="synchronisation" x="4513" y="51">graph_f1_chooses_ring_Ring?</label>
      <nail x="4505" y="72"/>
      <nail x="4674" y="72"/>
    </transition>
    <transition>
      <source ref="Switch.before_busy_Busy"/>
      <target ref="Switch.before_ref_f4"/>
      <label kind="synchronisation" x="4878" y="17">graph_f1_comes_to_busy_Busy?</label>
      <nail x="4870" y="38"/>
      <nail x="5039" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f4"/>
      <target ref="Switch.to_send_Busy_tone_4"/>
      <label kind="synchronisation" x="5243" y="17">ref_f4_begins?</label>
      <nail x="5235" y="38"/>
      <nail x="5404" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.before_ring_Ring"/>
      <target ref="Switch.before_ref_f5"/>
      <label kind="synchronisation" x="4878" y="136">graph_f1_comes_to_ring_Ring?</label>
      <nail x="4870" y="157"/>
      <nail x="5039" y="157"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f5"/>
      <target ref="Switch.to_send_Ring_5"/>
      <label kind="synchronisation" x="5243" y="136">ref_f5_begins?</label>
      <nail x="5235" y="157"/>
      <nail x="5404" y="157"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f6"/>
      <target ref="Switch.to_receive_Off_hook_7"/>
      <label kind="synchronisation" x="7990" y="102">ref_f6_begins?</label>
      <nail x="7982" y="123"/>
      <nail x="8151" y="123"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f7"/>
      <target ref="Switch.to_receive_On_hook_9"/>
      <label kind="synchronisation" x="10436" y="17">ref_f7_begins?</label>
      <nail x="10428" y="38"/>
      <nail x="10597" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.before_done_end"/>
      <target ref="Switch.finished"/>
      <label kind="synchronisation" x="6799" y="17">graph_f1_comes_to_done_end?</label>
      <nail x="6791" y="38"/>
      <nail x="7786" y="38"/>
    </transition>
    <transition>
      <source ref="Switch.to_receive_Off_hook_1"/>
      <target ref="Switch.to_send_Dial_tone_2"/>
      <label kind="guard" x="1163" y="17">running() &amp;&amp;
Off_hook_1_under_way</label>
      <label kind="synchronisation" x="1163" y="51">hurry!</label>
      <label kind="assignment" x="1163" y="68">Off_hook_1_under_way = false,
Switch_at = Switch_to_send_Dial_tone_2</label>
      <label kind="comments" x="1163" y="102">Caller -&gt; Switch: message 1 `off_hook`</label>
      <nail x="1155" y="123"/>
      <nail x="1849" y="123"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Dial_tone_2"/>
      <target ref="Switch.before_ref_f3"/>
      <label kind="guard" x="2053" y="17">running()</label>
      <label kind="synchronisation" x="2053" y="34">hurry!</label>
      <label kind="assignment" x="2053" y="51">Dial_tone_2_under_way = true,
Switch_at = Switch_before_ref_f3</label>
      <label kind="comments" x="2053" y="85">Switch: sends message 2 `dial_tone` to Caller</label>
      <nail x="2045" y="106"/>
      <nail x="3040" y="106"/>
    </transition>
    <transition>
      <source ref="Switch.to_receive_Number_3"/>
      <target ref="Switch.after_outcome"/>
      <label kind="guard" x="3609" y="17">running() &amp;&amp;
Number_3_under_way</label>
      <label kind="synchronisation" x="3609" y="51">hurry!</label>
      <label kind="assignment" x="3609" y="68">Number_3_under_way = false,
Switch_at = Switch_after_outcome</label>
      <label kind="comments" x="3609" y="102">Caller -&gt; Switch: message 3 `number(4711)`</label>
      <nail x="3601" y="123"/>
      <nail x="4309" y="123"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Busy_tone_4"/>
      <target ref="Switch.before_done_end"/>
      <label kind="guard" x="5608" y="17">running()</label>
      <label kind="synchronisation" x="5608" y="34">hurry!</label>
      <label kind="assignment" x="5608" y="51">Busy_tone_4_under_way = true,
Switch_at = Switch_before_done_end</label>
      <label kind="comments" x="5608" y="85">Switch: sends message 4 `busy_tone` to Caller</label>
      <nail x="5600" y="106"/>
      <nail x="6595" y="106"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Ring_5"/>
      <target ref="Switch.to_send_Ring_back_6"/>
      <label kind="guard" x="5608" y="204">running()</label>
      <label kind="synchronisation" x="5608" y="221">hurry!</label>
      <label kind="assignment" x="5608" y="238">Ring_5_under_way = true,
Switch_at = Switch_to_send_Ring_back_6</label>
      <label kind="comments" x="5608" y="272">Switch: sends message 5 `ring` to Callee</label>
      <nail x="5600" y="293"/>
      <nail x="6595" y="293"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Ring_back_6"/>
      <target ref="Switch.before_ref_f6"/>
      <label kind="guard" x="6799" y="136">running()</label>
      <label kind="synchronisation" x="6799" y="153">hurry!</label>
      <label kind="assignment" x="6799" y="170">Ring_back_6_under_way = true,
Switch_at = Switch_before_ref_f6</label>
      <label kind="comments" x="6799" y="204">Switch: sends message 6 `ring_back` to Caller</label>
      <nail x="6791" y="225"/>
      <nail x="7786" y="225"/>
    </transition>
    <transition>
      <source ref="Switch.to_receive_Off_hook_7"/>
      <target ref="Switch.to_send_Connected_8"/>
      <label kind="guard" x="8355" y="17">running() &amp;&amp;
Off_hook_7_under_way</label>
      <label kind="synchronisation" x="8355" y="51">hurry!</label>
      <label kind="assignment" x="8355" y="68">Off_hook_7_under_way = false,
Switch_at = Switch_to_send_Connected_8</label>
      <label kind="comments" x="8355" y="102">Callee -&gt; Switch: message 7 `off_hook`</label>
      <nail x="8347" y="123"/>
      <nail x="9041" y="123"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Connected_8"/>
      <target ref="Switch.before_ref_f7"/>
      <label kind="guard" x="9245" y="17">running()</label>
      <label kind="synchronisation" x="9245" y="34">hurry!</label>
      <label kind="assignment" x="9245" y="51">Connected_8_under_way = true,
Switch_at = Switch_before_ref_f7</label>
      <label kind="comments" x="9245" y="85">Switch: sends message 8 `connected` to Caller</label>
      <nail x="9237" y="106"/>
      <nail x="10232" y="106"/>
    </transition>
    <transition>
      <source ref="Switch.to_receive_On_hook_9"/>
      <target ref="Switch.to_send_Disconnected_10"/>
      <label kind="guard" x="10801" y="17">running() &amp;&amp;
On_hook_9_under_way</label>
      <label kind="synchronisation" x="10801" y="51">hurry!</label>
      <label kind="assignment" x="10801" y="68">On_hook_9_under_way = false,
Switch_at = Switch_to_send_Disconnected_10</label>
      <label kind="comments" x="10801" y="102">Caller -&gt; Switch: message 9 `on_hook`</label>
      <nail x="10793" y="123"/>
      <nail x="11487" y="123"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Disconnected_10"/>
      <target ref="Switch.before_done_end"/>
      <label kind="guard" x="11691" y="17">running()</label>
      <label kind="synchronisation" x="11691" y="34">hurry!</label>
      <label kind="assignment" x="11691" y="51">Disconnected_10_under_way = true,
Switch_at = Switch_before_done_end</label>
      <label kind="comments" x="11691" y="85">Switch: sends message 10 `disconnected` to Callee</label>
      <nail x="11683" y="106"/>
      <nail x="12678" y="106"/>
    </transition>
  </template>
  <template>
    <name>Callee</name>
    <location id="Callee.before_graph_f1" x="0" y="0">
      <name x="16" y="-34">before_graph_f1</name>
    </location>
    <location id="Callee.before_start" x="365" y="0">
      <name x="381" y="-34">before_start</name>
    </location>
    <location id="Callee.before_busy_Busy" x="1095" y="0">
      <name x="1111" y="-34">before_busy_Busy</name>
    </location>
    <location id="Callee.before_ring_Ring" x="1095" y="119">
      <name x="1111" y="85">before_ring_Ring</name>
    </location>
    <location id="Callee.before_done_end" x="1460" y="0">
      <name x="1476" y="-34">before_done_end</name>
    </location>
    <location id="Callee.after_outcome" x="730" y="0">
      <name x="746" y="-34">after_outcome</name>
    </location>
    <location id="Callee.before_ref_f5" x="1460" y="119">
      <name x="1476" y="85">before_ref_f5</name>
    </location>
    <location id="Callee.to_receive_Ring_5" x="1825" y="85">
      <name x="1841" y="51">to_receive_Ring_5</name>
    </location>
    <location id="Callee.before_ref_f6" x="2715" y="0">
      <name x="2731" y="-34">before_ref_f6</name>
    </location>
    <location id="Callee.to_send_Off_hook_7" x="3080" y="0">
      <name x="3096" y="-34">to_send_Off_hook_7</name>
    </location>
    <location id="Callee.before_ref_f7" x="4271" y="0">
      <name x="4287" y="-34">before_ref_f7</name>
    </location>
    <location id="Callee.to_receive_Disconnected_10" x="4636" y="0">
      <name x="4652" y="-34">to_receive_Disconnected_10</name>
    </location>
    <location id="Callee.finished" x="1825" y="0">
      <name x="1841" y="-34">finished</name>
    </location>
    <init ref="Callee.before_graph_f1"/>
    <transition>
      <source ref="Callee.before_graph_f1"/>
      <target ref="Callee.before_start"/>
      <label kind="synchronisation" x="68" y="17">graph_f1_begins?</label>
      <nail x="60" y="38"/>
      <nail x="229" y="38"/>
    </transition>
    <transition>
      <source ref="Callee.before_start"/>
      <target ref="Callee.after_outcome"/>
      <label kind="synchronisation" x="433" y="17">graph_f1_comes_to_start?</label>
      <nail x="425" y="38"/>
      <nail x="594" y="38"/>
    </transition>
    <transition>
      <source ref="Callee.after_outcome"/>
      <target ref="Callee.before_busy_Busy"/>
      <label kind="synchronisation" x="798" y="17">graph_f1_chooses_busy_Busy?</label>
      <nail x="790" y="38"/>
      <nail x="959" y="38"/>
    </transition>
    <transition>
      <source ref="Callee.after_outcome"/>
      <target ref="Callee.before_ring_Ring"/>
      <label kind="synchronisation" x="798" y="51">graph_f1_chooses_ring_Ring?</label>
      <nail x="790" y="72"/>
      <nail x="959" y="72"/>
    </transition>
    <transition>
      <source ref="Callee.before_busy_Busy"/>
      <target ref="Callee.before_done_end"/>
      <label kind="synchronisation" x="1163" y="17">graph_f1_comes_to_busy_Busy?</label>
      <nail x="1155" y="38"/>
      <nail x="1324" y="38"/>
    </transition>
    <transition>
      <source ref="Callee.before_ring_Ring"/>
      <target ref="Callee.before_ref_f5"/>
      <label kind="synchronisation" x="1163" y="136">graph_f1_comes_to_ring_Ring?</label>
      <nail x="1155" y="157"/>
      <nail x="1324" y="157"/>
    </transition>
    <transition>
      <source ref="Callee.before_ref_f5"/>
      <target ref="Callee.to_receive_Ring_5"/>
      <label kind="synchronisation" x="1528" y="136">ref_f5_begins?</label>
      <nail x="1520" y="157"/>
      <nail x="1689" y="157"/>
    </transition>
    <transition>
      <source ref="Callee.before_ref_f6"/>
      <target ref="Callee.to_send_Off_hook_7"/>
      <label kind="synchronisation" x="2783" y="17">ref_f6_begins?</label>
      <nail x="2775" y="38"/>
      <nail x="2944" y="38"/>
    </transition>
    <transition>
      <source ref="Callee.before_ref_f7"/>
      <target ref="Callee.to_receive_Disconnected_10"/>
      <label kind="synchronisation" x="4339" y="17">ref_f7_begins?</label>
      <nail x="4331" y="38"/>
      <nail x="4500" y="38"/>
    </transition>
    <transition>
      <source ref="Callee.before_done_end"/>
      <target ref="Callee.finished"/>
      <label kind="synchronisation" x="1528" y="17">graph_f1_comes_to_done_end?</label>
      <nail x="1520" y="38"/>
      <nail x="1689" y="38"/>
    </transition>
    <transition>
      <source ref="Callee.to_receive_Ring_5"/>
      <target ref="Callee.before_ref_f6"/>
      <label kind="guard" x="1893" y="102">running() &amp;&amp;
Ring_5_under_way</label>
      <label kind="synchronisation" x="1893" y="136">hurry!</label>
      <label kind="assignment" x="1893" y="153">Ring_5_under_way = false,
Callee_at = Callee_before_ref_f6</label>
      <label kind="comments" x="1893" y="187">Switch -&gt; Callee: message 5 `ring`</label>
      <nail x="1885" y="208"/>
      <nail x="2579" y="208"/>
    </transition>
    <transition>
      <source ref="Callee.to_send_Off_hook_7"/>
      <target ref="Callee.before_ref_f7"/>
      <label kind="guard" x="3148" y="17">running()</label>
      <label kind="synchronisation" x="3148" y="34">hurry!</label>
      <label kind="assignment" x="3148" y="51">Off_hook_7_under_way = true,
Callee_at = Callee_before_ref_f7</label>
      <label kind="comments" x="3148" y="85">Callee: sends message 7 `off_hook` to Switch</label>
      <nail x="3140" y="106"/>
      <nail x="4135" y="106"/>
    </transition>
    <transition>
      <source ref="Callee.to_receive_Disconnected_10"/>
      <target ref="Callee.before_done_end"/>
      <label kind="guard" x="4704" y="17">running() &amp;&amp;
Disconnected_10_under_way</label>
      <label kind="synchronisation" x="4704" y="51">hurry!</label>
      <label kind="assignment" x="4704" y="68">Disconnected_10_under_way = false,
Callee_at = Callee_before_done_end</label>
      <label kind="comments" x="4704" y="102">Switch -&gt; Callee: message 10 `disconnected`</label>
      <nail x="4696" y="123"/>
      <nail x="5390" y="123"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-34">Ready</name>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="68" y="34">hurry!</label>
      <label kind="assignment" x="68" y="51">run_phase = phase_running</label>
      <label kind="comments" x="68" y="68">The inputs get their values.</label>
      <nail x="-34" y="89"/>
      <nail x="873" y="89"/>
      <nail x="60" y="89"/>
    </transition>
  </template>
  <system>system Caller, Switch, Callee, Runtime;</system>
  <queries>
    <query>
      <formula>A[] !(run_phase == phase_failed)</formula>
      <comment>within-bounds</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; system_deadlocked())</formula>
      <comment>deadlock-free</comment>
    </query>
  </queries>
</nta>
