<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* phone-call, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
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
      <name x="16" y="-40">before_graph_f1</name>
    </location>
    <location id="Caller.before_start" x="0" y="238">
      <name x="16" y="198">before_start</name>
    </location>
    <location id="Caller.before_busy_Busy" x="0" y="1853">
      <name x="16" y="1813">before_busy_Busy</name>
    </location>
    <location id="Caller.before_ring_Ring" x="0" y="2822">
      <name x="16" y="2782">before_ring_Ring</name>
    </location>
    <location id="Caller.before_done_end" x="0" y="2499">
      <name x="16" y="2459">before_done_end</name>
    </location>
    <location id="Caller.before_ref_f2" x="0" y="476">
      <name x="16" y="436">before_ref_f2</name>
    </location>
    <location id="Caller.to_send_Off_hook_1" x="0" y="680">
      <name x="16" y="640">to_send_Off_hook_1</name>
    </location>
    <location id="Caller.to_receive_Dial_tone_2" x="0" y="867">
      <name x="16" y="827">to_receive_Dial_tone_2</name>
    </location>
    <location id="Caller.before_ref_f3" x="0" y="1071">
      <name x="16" y="1031">before_ref_f3</name>
    </location>
    <location id="Caller.to_send_Number_3" x="0" y="1275">
      <name x="16" y="1235">to_send_Number_3</name>
    </location>
    <location id="Caller.after_outcome" x="0" y="1462">
      <name x="16" y="1422">after_outcome</name>
    </location>
    <location id="Caller.before_ref_f4" x="0" y="2091">
      <name x="16" y="2051">before_ref_f4</name>
    </location>
    <location id="Caller.to_receive_Busy_tone_4" x="0" y="2295">
      <name x="16" y="2255">to_receive_Busy_tone_4</name>
    </location>
    <location id="Caller.before_ref_f5" x="0" y="3060">
      <name x="16" y="3020">before_ref_f5</name>
    </location>
    <location id="Caller.to_receive_Ring_back_6" x="0" y="3298">
      <name x="16" y="3258">to_receive_Ring_back_6</name>
    </location>
    <location id="Caller.before_ref_f6" x="0" y="3502">
      <name x="16" y="3462">before_ref_f6</name>
    </location>
    <location id="Caller.to_receive_Connected_8" x="0" y="3740">
      <name x="16" y="3700">to_receive_Connected_8</name>
    </location>
    <location id="Caller.before_ref_f7" x="0" y="3944">
      <name x="16" y="3904">before_ref_f7</name>
    </location>
    <location id="Caller.to_send_On_hook_9" x="0" y="4182">
      <name x="16" y="4142">to_send_On_hook_9</name>
    </location>
    <location id="Caller.finished" x="0" y="2737">
      <name x="16" y="2697">finished</name>
    </location>
    <init ref="Caller.before_graph_f1"/>
    <transition>
      <source ref="Caller.before_graph_f1"/>
      <target ref="Caller.before_start"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
Switch_at == Switch_before_graph_f1 &amp;&amp;
Callee_at == Callee_before_graph_f1</label>
      <label kind="synchronisation" x="102" y="68">graph_f1_begins!</label>
      <label kind="assignment" x="102" y="85">Caller_at = Caller_before_start,
Switch_at = Switch_before_start,
Callee_at = Callee_before_start</label>
      <label kind="comments" x="102" y="136">graph f1: begins</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="238"/>
    </transition>
    <transition>
      <source ref="Caller.before_start"/>
      <target ref="Caller.before_ref_f2"/>
      <label kind="guard" x="102" y="255">running() &amp;&amp;
Switch_at == Switch_before_start &amp;&amp;
Callee_at == Callee_before_start</label>
      <label kind="synchronisation" x="102" y="306">graph_f1_comes_to_start!</label>
      <label kind="assignment" x="102" y="323">Caller_at = Caller_before_ref_f2,
Switch_at = Switch_before_ref_f2,
Callee_at = Callee_after_outcome</label>
      <label kind="comments" x="102" y="374">graph f1: comes to (start)</label>
      <nail x="94" y="263"/>
      <nail x="-68" y="263"/>
      <nail x="-68" y="476"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f2"/>
      <target ref="Caller.to_send_Off_hook_1"/>
      <label kind="guard" x="102" y="493">running() &amp;&amp;
Switch_at == Switch_before_ref_f2</label>
      <label kind="synchronisation" x="102" y="527">ref_f2_begins!</label>
      <label kind="assignment" x="102" y="544">Caller_at = Caller_to_send_Off_hook_1,
Switch_at = Switch_to_receive_Off_hook_1</label>
      <label kind="comments" x="102" y="578">ref f2: begins</label>
      <nail x="94" y="501"/>
      <nail x="-85" y="501"/>
      <nail x="-85" y="680"/>
    </transition>
    <transition>
      <source ref="Caller.to_send_Off_hook_1"/>
      <target ref="Caller.to_receive_Dial_tone_2"/>
      <label kind="guard" x="102" y="697">running()</label>
      <label kind="synchronisation" x="102" y="714">hurry!</label>
      <label kind="assignment" x="102" y="731">Off_hook_1_under_way = true,
Caller_at = Caller_to_receive_Dial_tone_2</label>
      <label kind="comments" x="102" y="765">Caller: sends message 1 `off_hook` to Switch</label>
      <nail x="94" y="705"/>
      <nail x="-102" y="705"/>
      <nail x="-102" y="867"/>
    </transition>
    <transition>
      <source ref="Caller.to_receive_Dial_tone_2"/>
      <target ref="Caller.before_ref_f3"/>
      <label kind="guard" x="102" y="884">running() &amp;&amp;
Dial_tone_2_under_way</label>
      <label kind="synchronisation" x="102" y="918">hurry!</label>
      <label kind="assignment" x="102" y="935">Dial_tone_2_under_way = false,
Caller_at = Caller_before_ref_f3</label>
      <label kind="comments" x="102" y="969">Switch -&gt; Caller: message 2 `dial_tone`</label>
      <nail x="94" y="892"/>
      <nail x="-119" y="892"/>
      <nail x="-119" y="1071"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f3"/>
      <target ref="Caller.to_send_Number_3"/>
      <label kind="guard" x="102" y="1088">running() &amp;&amp;
Switch_at == Switch_before_ref_f3</label>
      <label kind="synchronisation" x="102" y="1122">ref_f3_begins!</label>
      <label kind="assignment" x="102" y="1139">Caller_at = Caller_to_send_Number_3,
Switch_at = Switch_to_receive_Number_3</label>
      <label kind="comments" x="102" y="1173">ref f3: begins</label>
      <nail x="94" y="1096"/>
      <nail x="-136" y="1096"/>
      <nail x="-136" y="1275"/>
    </transition>
    <transition>
      <source ref="Caller.to_send_Number_3"/>
      <target ref="Caller.after_outcome"/>
      <label kind="guard" x="102" y="1292">running()</label>
      <label kind="synchronisation" x="102" y="1309">hurry!</label>
      <label kind="assignment" x="102" y="1326">Number_3_under_way = true,
Caller_at = Caller_after_outcome</label>
      <label kind="comments" x="102" y="1360">Caller: sends message 3 `number(4711)` to Switch</label>
      <nail x="94" y="1300"/>
      <nail x="-153" y="1300"/>
      <nail x="-153" y="1462"/>
    </transition>
    <transition>
      <source ref="Caller.after_outcome"/>
      <target ref="Caller.before_busy_Busy"/>
      <label kind="guard" x="102" y="1479">running() &amp;&amp;
Switch_at == Switch_after_outcome &amp;&amp;
Callee_at == Callee_after_outcome</label>
      <label kind="synchronisation" x="102" y="1530">graph_f1_chooses_busy_Busy!</label>
      <label kind="assignment" x="102" y="1547">Caller_at = Caller_before_busy_Busy,
Switch_at = Switch_before_busy_Busy,
Callee_at = Callee_before_busy_Busy</label>
      <label kind="comments" x="102" y="1598">graph f1: chooses busy (Busy)</label>
      <nail x="94" y="1487"/>
      <nail x="-170" y="1487"/>
      <nail x="-170" y="1853"/>
    </transition>
    <transition>
      <source ref="Caller.after_outcome"/>
      <target ref="Caller.before_ring_Ring"/>
      <label kind="guard" x="102" y="1632">running() &amp;&amp;
Switch_at == Switch_after_outcome &amp;&amp;
Callee_at == Callee_after_outcome</label>
      <label kind="synchronisation" x="102" y="1683">graph_f1_chooses_ring_Ring!</label>
      <label kind="assignment" x="102" y="1700">Caller_at = Caller_before_ring_Ring,
Switch_at = Switch_before_ring_Ring,
Callee_at = Callee_before_ring_Ring</label>
      <label kind="comments" x="102" y="1751">graph f1: chooses ring (Ring)</label>
      <nail x="94" y="1640"/>
      <nail x="-51" y="1640"/>
      <nail x="-51" y="2822"/>
    </transition>
    <transition>
      <source ref="Caller.before_busy_Busy"/>
      <target ref="Caller.before_ref_f4"/>
      <label kind="guard" x="102" y="1870">running() &amp;&amp;
Switch_at == Switch_before_busy_Busy &amp;&amp;
Callee_at == Callee_before_busy_Busy</label>
      <label kind="synchronisation" x="102" y="1921">graph_f1_comes_to_busy_Busy!</label>
      <label kind="assignment" x="102" y="1938">Caller_at = Caller_before_ref_f4,
Switch_at = Switch_before_ref_f4,
Callee_at = Callee_before_done_end</label>
      <label kind="comments" x="102" y="1989">graph f1: comes to busy (Busy)</label>
      <nail x="94" y="1878"/>
      <nail x="-187" y="1878"/>
      <nail x="-187" y="2091"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f4"/>
      <target ref="Caller.to_receive_Busy_tone_4"/>
      <label kind="guard" x="102" y="2108">running() &amp;&amp;
Switch_at == Switch_before_ref_f4</label>
      <label kind="synchronisation" x="102" y="2142">ref_f4_begins!</label>
      <label kind="assignment" x="102" y="2159">Caller_at = Caller_to_receive_Busy_tone_4,
Switch_at = Switch_to_send_Busy_tone_4</label>
      <label kind="comments" x="102" y="2193">ref f4: begins</label>
      <nail x="94" y="2116"/>
      <nail x="-204" y="2116"/>
      <nail x="-204" y="2295"/>
    </transition>
    <transition>
      <source ref="Caller.to_receive_Busy_tone_4"/>
      <target ref="Caller.before_done_end"/>
      <label kind="guard" x="102" y="2312">running() &amp;&amp;
Busy_tone_4_under_way</label>
      <label kind="synchronisation" x="102" y="2346">hurry!</label>
      <label kind="assignment" x="102" y="2363">Busy_tone_4_under_way = false,
Caller_at = Caller_before_done_end</label>
      <label kind="comments" x="102" y="2397">Switch -&gt; Caller: message 4 `busy_tone`</label>
      <nail x="94" y="2320"/>
      <nail x="-221" y="2320"/>
      <nail x="-221" y="2499"/>
    </transition>
    <transition>
      <source ref="Caller.before_ring_Ring"/>
      <target ref="Caller.before_ref_f5"/>
      <label kind="guard" x="102" y="2839">running() &amp;&amp;
Switch_at == Switch_before_ring_Ring &amp;&amp;
Callee_at == Callee_before_ring_Ring</label>
      <label kind="synchronisation" x="102" y="2890">graph_f1_comes_to_ring_Ring!</label>
      <label kind="assignment" x="102" y="2907">Caller_at = Caller_before_ref_f5,
Switch_at = Switch_before_ref_f5,
Callee_at = Callee_before_ref_f5</label>
      <label kind="comments" x="102" y="2958">graph f1: comes to ring (Ring)</label>
      <nail x="94" y="2847"/>
      <nail x="-68" y="2847"/>
      <nail x="-68" y="3060"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f5"/>
      <target ref="Caller.to_receive_Ring_back_6"/>
      <label kind="guard" x="102" y="3077">running() &amp;&amp;
Switch_at == Switch_before_ref_f5 &amp;&amp;
Callee_at == Callee_before_ref_f5</label>
      <label kind="synchronisation" x="102" y="3128">ref_f5_begins!</label>
      <label kind="assignment" x="102" y="3145">Caller_at = Caller_to_receive_Ring_back_6,
Switch_at = Switch_to_send_Ring_5,
Callee_at = Callee_to_receive_Ring_5</label>
      <label kind="comments" x="102" y="3196">ref f5: begins</label>
      <nail x="94" y="3085"/>
      <nail x="-85" y="3085"/>
      <nail x="-85" y="3298"/>
    </transition>
    <transition>
      <source ref="Caller.to_receive_Ring_back_6"/>
      <target ref="Caller.before_ref_f6"/>
      <label kind="guard" x="102" y="3315">running() &amp;&amp;
Ring_back_6_under_way</label>
      <label kind="synchronisation" x="102" y="3349">hurry!</label>
      <label kind="assignment" x="102" y="3366">Ring_back_6_under_way = false,
Caller_at = Caller_before_ref_f6</label>
      <label kind="comments" x="102" y="3400">Switch -&gt; Caller: message 6 `ring_back`</label>
      <nail x="94" y="3323"/>
      <nail x="-102" y="3323"/>
      <nail x="-102" y="3502"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f6"/>
      <target ref="Caller.to_receive_Connected_8"/>
      <label kind="guard" x="102" y="3519">running() &amp;&amp;
Switch_at == Switch_before_ref_f6 &amp;&amp;
Callee_at == Callee_before_ref_f6</label>
      <label kind="synchronisation" x="102" y="3570">ref_f6_begins!</label>
      <label kind="assignment" x="102" y="3587">Caller_at = Caller_to_receive_Connected_8,
Switch_at = Switch_to_receive_Off_hook_7,
Callee_at = Callee_to_send_Off_hook_7</label>
      <label kind="comments" x="102" y="3638">ref f6: begins</label>
      <nail x="94" y="3527"/>
      <nail x="-119" y="3527"/>
      <nail x="-119" y="3740"/>
    </transition>
    <transition>
      <source ref="Caller.to_receive_Connected_8"/>
      <target ref="Caller.before_ref_f7"/>
      <label kind="guard" x="102" y="3757">running() &amp;&amp;
Connected_8_under_way</label>
      <label kind="synchronisation" x="102" y="3791">hurry!</label>
      <label kind="assignment" x="102" y="3808">Connected_8_under_way = false,
Caller_at = Caller_before_ref_f7</label>
      <label kind="comments" x="102" y="3842">Switch -&gt; Caller: message 8 `connected`</label>
      <nail x="94" y="3765"/>
      <nail x="-136" y="3765"/>
      <nail x="-136" y="3944"/>
    </transition>
    <transition>
      <source ref="Caller.before_ref_f7"/>
      <target ref="Caller.to_send_On_hook_9"/>
      <label kind="guard" x="102" y="3961">running() &amp;&amp;
Switch_at == Switch_before_ref_f7 &amp;&amp;
Callee_at == Callee_before_ref_f7</label>
      <label kind="synchronisation" x="102" y="4012">ref_f7_begins!</label>
      <label kind="assignment" x="102" y="4029">Caller_at = Caller_to_send_On_hook_9,
Switch_at = Switch_to_receive_On_hook_9,
Callee_at = Callee_to_receive_Disconnected_10</label>
      <label kind="comments" x="102" y="4080">ref f7: begins</label>
      <nail x="94" y="3969"/>
      <nail x="-153" y="3969"/>
      <nail x="-153" y="4182"/>
    </transition>
    <transition>
      <source ref="Caller.to_send_On_hook_9"/>
      <target ref="Caller.before_done_end"/>
      <label kind="guard" x="102" y="4199">running()</label>
      <label kind="synchronisation" x="102" y="4216">hurry!</label>
      <label kind="assignment" x="102" y="4233">On_hook_9_under_way = true,
Caller_at = Caller_before_done_end</label>
      <label kind="comments" x="102" y="4267">Caller: sends message 9 `on_hook` to Switch</label>
      <nail x="94" y="4207"/>
      <nail x="-221" y="4207"/>
      <nail x="-221" y="2499"/>
    </transition>
    <transition>
      <source ref="Caller.before_done_end"/>
      <target ref="Caller.finished"/>
      <label kind="guard" x="102" y="2516">running() &amp;&amp;
Switch_at == Switch_before_done_end &amp;&amp;
Callee_at == Callee_before_done_end</label>
      <label kind="synchronisation" x="102" y="2567">graph_f1_comes_to_done_end!</label>
      <label kind="assignment" x="102" y="2584">Caller_at = Caller_finished,
Switch_at = Switch_finished,
Callee_at = Callee_finished</label>
      <label kind="comments" x="102" y="2635">graph f1: comes to done (end)</label>
      <nail x="94" y="2524"/>
      <nail x="-34" y="2524"/>
      <nail x="-34" y="2737"/>
    </transition>
  </template>
  <template>
    <name>Switch</name>
    <location id="Switch.before_graph_f1" x="0" y="0">
      <name x="16" y="-40">before_graph_f1</name>
    </location>
    <location id="Switch.before_start" x="0" y="119">
      <name x="16" y="79">before_start</name>
    </location>
    <location id="Switch.before_busy_Busy" x="0" y="1224">
      <name x="16" y="1184">before_busy_Busy</name>
    </location>
    <location id="Switch.before_ring_Ring" x="0" y="1853">
      <name x="16" y="1813">before_ring_Ring</name>
    </location>
    <location id="Switch.before_done_end" x="0" y="1649">
      <name x="16" y="1609">before_done_end</name>
    </location>
    <location id="Switch.before_ref_f2" x="0" y="238">
      <name x="16" y="198">before_ref_f2</name>
    </location>
    <location id="Switch.to_receive_Off_hook_1" x="0" y="357">
      <name x="16" y="317">to_receive_Off_hook_1</name>
    </location>
    <location id="Switch.to_send_Dial_tone_2" x="0" y="561">
      <name x="16" y="521">to_send_Dial_tone_2</name>
    </location>
    <location id="Switch.before_ref_f3" x="0" y="748">
      <name x="16" y="708">before_ref_f3</name>
    </location>
    <location id="Switch.to_receive_Number_3" x="0" y="867">
      <name x="16" y="827">to_receive_Number_3</name>
    </location>
    <location id="Switch.after_outcome" x="0" y="1071">
      <name x="16" y="1031">after_outcome</name>
    </location>
    <location id="Switch.before_ref_f4" x="0" y="1343">
      <name x="16" y="1303">before_ref_f4</name>
    </location>
    <location id="Switch.to_send_Busy_tone_4" x="0" y="1462">
      <name x="16" y="1422">to_send_Busy_tone_4</name>
    </location>
    <location id="Switch.before_ref_f5" x="0" y="1972">
      <name x="16" y="1932">before_ref_f5</name>
    </location>
    <location id="Switch.to_send_Ring_5" x="0" y="2091">
      <name x="16" y="2051">to_send_Ring_5</name>
    </location>
    <location id="Switch.to_send_Ring_back_6" x="0" y="2278">
      <name x="16" y="2238">to_send_Ring_back_6</name>
    </location>
    <location id="Switch.before_ref_f6" x="0" y="2465">
      <name x="16" y="2425">before_ref_f6</name>
    </location>
    <location id="Switch.to_receive_Off_hook_7" x="0" y="2584">
      <name x="16" y="2544">to_receive_Off_hook_7</name>
    </location>
    <location id="Switch.to_send_Connected_8" x="0" y="2788">
      <name x="16" y="2748">to_send_Connected_8</name>
    </location>
    <location id="Switch.before_ref_f7" x="0" y="2975">
      <name x="16" y="2935">before_ref_f7</name>
    </location>
    <location id="Switch.to_receive_On_hook_9" x="0" y="3094">
      <name x="16" y="3054">to_receive_On_hook_9</name>
    </location>
    <location id="Switch.to_send_Disconnected_10" x="0" y="3298">
      <name x="16" y="3258">to_send_Disconnected_10</name>
    </location>
    <location id="Switch.finished" x="0" y="1768">
      <name x="16" y="1728">finished</name>
    </location>
    <init ref="Switch.before_graph_f1"/>
    <transition>
      <source ref="Switch.before_graph_f1"/>
      <target ref="Switch.before_start"/>
      <label kind="synchronisation" x="102" y="17">graph_f1_begins?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="Switch.before_start"/>
      <target ref="Switch.before_ref_f2"/>
      <label kind="synchronisation" x="102" y="136">graph_f1_comes_to_start?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f2"/>
      <target ref="Switch.to_receive_Off_hook_1"/>
      <label kind="synchronisation" x="102" y="255">ref_f2_begins?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="357"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f3"/>
      <target ref="Switch.to_receive_Number_3"/>
      <label kind="synchronisation" x="102" y="765">ref_f3_begins?</label>
      <nail x="94" y="773"/>
      <nail x="-136" y="773"/>
      <nail x="-136" y="867"/>
    </transition>
    <transition>
      <source ref="Switch.after_outcome"/>
      <target ref="Switch.before_busy_Busy"/>
      <label kind="synchronisation" x="102" y="1088">graph_f1_chooses_busy_Busy?</label>
      <nail x="94" y="1096"/>
      <nail x="-170" y="1096"/>
      <nail x="-170" y="1224"/>
    </transition>
    <transition>
      <source ref="Switch.after_outcome"/>
      <target ref="Switch.before_ring_Ring"/>
      <label kind="synchronisation" x="102" y="1122">graph_f1_chooses_ring_Ring?</label>
      <nail x="94" y="1130"/>
      <nail x="-51" y="1130"/>
      <nail x="-51" y="1853"/>
    </transition>
    <transition>
      <source ref="Switch.before_busy_Busy"/>
      <target ref="Switch.before_ref_f4"/>
      <label kind="synchronisation" x="102" y="1241">graph_f1_comes_to_busy_Busy?</label>
      <nail x="94" y="1249"/>
      <nail x="-187" y="1249"/>
      <nail x="-187" y="1343"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f4"/>
      <target ref="Switch.to_send_Busy_tone_4"/>
      <label kind="synchronisation" x="102" y="1360">ref_f4_begins?</label>
      <nail x="94" y="1368"/>
      <nail x="-204" y="1368"/>
      <nail x="-204" y="1462"/>
    </transition>
    <transition>
      <source ref="Switch.before_ring_Ring"/>
      <target ref="Switch.before_ref_f5"/>
      <label kind="synchronisation" x="102" y="1870">graph_f1_comes_to_ring_Ring?</label>
      <nail x="94" y="1878"/>
      <nail x="-68" y="1878"/>
      <nail x="-68" y="1972"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f5"/>
      <target ref="Switch.to_send_Ring_5"/>
      <label kind="synchronisation" x="102" y="1989">ref_f5_begins?</label>
      <nail x="94" y="1997"/>
      <nail x="-85" y="1997"/>
      <nail x="-85" y="2091"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f6"/>
      <target ref="Switch.to_receive_Off_hook_7"/>
      <label kind="synchronisation" x="102" y="2482">ref_f6_begins?</label>
      <nail x="94" y="2490"/>
      <nail x="-136" y="2490"/>
      <nail x="-136" y="2584"/>
    </transition>
    <transition>
      <source ref="Switch.before_ref_f7"/>
      <target ref="Switch.to_receive_On_hook_9"/>
      <label kind="synchronisation" x="102" y="2992">ref_f7_begins?</label>
      <nail x="94" y="3000"/>
      <nail x="-187" y="3000"/>
      <nail x="-187" y="3094"/>
    </transition>
    <transition>
      <source ref="Switch.before_done_end"/>
      <target ref="Switch.finished"/>
      <label kind="synchronisation" x="102" y="1666">graph_f1_comes_to_done_end?</label>
      <nail x="94" y="1674"/>
      <nail x="-34" y="1674"/>
      <nail x="-34" y="1768"/>
    </transition>
    <transition>
      <source ref="Switch.to_receive_Off_hook_1"/>
      <target ref="Switch.to_send_Dial_tone_2"/>
      <label kind="guard" x="102" y="374">running() &amp;&amp;
Off_hook_1_under_way</label>
      <label kind="synchronisation" x="102" y="408">hurry!</label>
      <label kind="assignment" x="102" y="425">Off_hook_1_under_way = false,
Switch_at = Switch_to_send_Dial_tone_2</label>
      <label kind="comments" x="102" y="459">Caller -&gt; Switch: message 1 `off_hook`</label>
      <nail x="94" y="382"/>
      <nail x="-102" y="382"/>
      <nail x="-102" y="561"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Dial_tone_2"/>
      <target ref="Switch.before_ref_f3"/>
      <label kind="guard" x="102" y="578">running()</label>
      <label kind="synchronisation" x="102" y="595">hurry!</label>
      <label kind="assignment" x="102" y="612">Dial_tone_2_under_way = true,
Switch_at = Switch_before_ref_f3</label>
      <label kind="comments" x="102" y="646">Switch: sends message 2 `dial_tone` to Caller</label>
      <nail x="94" y="586"/>
      <nail x="-119" y="586"/>
      <nail x="-119" y="748"/>
    </transition>
    <transition>
      <source ref="Switch.to_receive_Number_3"/>
      <target ref="Switch.after_outcome"/>
      <label kind="guard" x="102" y="884">running() &amp;&amp;
Number_3_under_way</label>
      <label kind="synchronisation" x="102" y="918">hurry!</label>
      <label kind="assignment" x="102" y="935">Number_3_under_way = false,
Switch_at = Switch_after_outcome</label>
      <label kind="comments" x="102" y="969">Caller -&gt; Switch: message 3 `number(4711)`</label>
      <nail x="94" y="892"/>
      <nail x="-153" y="892"/>
      <nail x="-153" y="1071"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Busy_tone_4"/>
      <target ref="Switch.before_done_end"/>
      <label kind="guard" x="102" y="1479">running()</label>
      <label kind="synchronisation" x="102" y="1496">hurry!</label>
      <label kind="assignment" x="102" y="1513">Busy_tone_4_under_way = true,
Switch_at = Switch_before_done_end</label>
      <label kind="comments" x="102" y="1547">Switch: sends message 4 `busy_tone` to Caller</label>
      <nail x="94" y="1487"/>
      <nail x="-221" y="1487"/>
      <nail x="-221" y="1649"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Ring_5"/>
      <target ref="Switch.to_send_Ring_back_6"/>
      <label kind="guard" x="102" y="2108">running()</label>
      <label kind="synchronisation" x="102" y="2125">hurry!</label>
      <label kind="assignment" x="102" y="2142">Ring_5_under_way = true,
Switch_at = Switch_to_send_Ring_back_6</label>
      <label kind="comments" x="102" y="2176">Switch: sends message 5 `ring` to Callee</label>
      <nail x="94" y="2116"/>
      <nail x="-102" y="2116"/>
      <nail x="-102" y="2278"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Ring_back_6"/>
      <target ref="Switch.before_ref_f6"/>
      <label kind="guard" x="102" y="2295">running()</label>
      <label kind="synchronisation" x="102" y="2312">hurry!</label>
      <label kind="assignment" x="102" y="2329">Ring_back_6_under_way = true,
Switch_at = Switch_before_ref_f6</label>
      <label kind="comments" x="102" y="2363">Switch: sends message 6 `ring_back` to Caller</label>
      <nail x="94" y="2303"/>
      <nail x="-119" y="2303"/>
      <nail x="-119" y="2465"/>
    </transition>
    <transition>
      <source ref="Switch.to_receive_Off_hook_7"/>
      <target ref="Switch.to_send_Connected_8"/>
      <label kind="guard" x="102" y="2601">running() &amp;&amp;
Off_hook_7_under_way</label>
      <label kind="synchronisation" x="102" y="2635">hurry!</label>
      <label kind="assignment" x="102" y="2652">Off_hook_7_under_way = false,
Switch_at = Switch_to_send_Connected_8</label>
      <label kind="comments" x="102" y="2686">Callee -&gt; Switch: message 7 `off_hook`</label>
      <nail x="94" y="2609"/>
      <nail x="-153" y="2609"/>
      <nail x="-153" y="2788"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Connected_8"/>
      <target ref="Switch.before_ref_f7"/>
      <label kind="guard" x="102" y="2805">running()</label>
      <label kind="synchronisation" x="102" y="2822">hurry!</label>
      <label kind="assignment" x="102" y="2839">Connected_8_under_way = true,
Switch_at = Switch_before_ref_f7</label>
      <label kind="comments" x="102" y="2873">Switch: sends message 8 `connected` to Caller</label>
      <nail x="94" y="2813"/>
      <nail x="-170" y="2813"/>
      <nail x="-170" y="2975"/>
    </transition>
    <transition>
      <source ref="Switch.to_receive_On_hook_9"/>
      <target ref="Switch.to_send_Disconnected_10"/>
      <label kind="guard" x="102" y="3111">running() &amp;&amp;
On_hook_9_under_way</label>
      <label kind="synchronisation" x="102" y="3145">hurry!</label>
      <label kind="assignment" x="102" y="3162">On_hook_9_under_way = false,
Switch_at = Switch_to_send_Disconnected_10</label>
      <label kind="comments" x="102" y="3196">Caller -&gt; Switch: message 9 `on_hook`</label>
      <nail x="94" y="3119"/>
      <nail x="-204" y="3119"/>
      <nail x="-204" y="3298"/>
    </transition>
    <transition>
      <source ref="Switch.to_send_Disconnected_10"/>
      <target ref="Switch.before_done_end"/>
      <label kind="guard" x="102" y="3315">running()</label>
      <label kind="synchronisation" x="102" y="3332">hurry!</label>
      <label kind="assignment" x="102" y="3349">Disconnected_10_under_way = true,
Switch_at = Switch_before_done_end</label>
      <label kind="comments" x="102" y="3383">Switch: sends message 10 `disconnected` to Callee</label>
      <nail x="94" y="3323"/>
      <nail x="-221" y="3323"/>
      <nail x="-221" y="1649"/>
    </transition>
  </template>
  <template>
    <name>Callee</name>
    <location id="Callee.before_graph_f1" x="0" y="0">
      <name x="16" y="-40">before_graph_f1</name>
    </location>
    <location id="Callee.before_start" x="0" y="119">
      <name x="16" y="79">before_start</name>
    </location>
    <location id="Callee.before_busy_Busy" x="0" y="391">
      <name x="16" y="351">before_busy_Busy</name>
    </location>
    <location id="Callee.before_ring_Ring" x="0" y="714">
      <name x="16" y="674">before_ring_Ring</name>
    </location>
    <location id="Callee.before_done_end" x="0" y="510">
      <name x="16" y="470">before_done_end</name>
    </location>
    <location id="Callee.after_outcome" x="0" y="238">
      <name x="16" y="198">after_outcome</name>
    </location>
    <location id="Callee.before_ref_f5" x="0" y="833">
      <name x="16" y="793">before_ref_f5</name>
    </location>
    <location id="Callee.to_receive_Ring_5" x="0" y="952">
      <name x="16" y="912">to_receive_Ring_5</name>
    </location>
    <location id="Callee.before_ref_f6" x="0" y="1156">
      <name x="16" y="1116">before_ref_f6</name>
    </location>
    <location id="Callee.to_send_Off_hook_7" x="0" y="1275">
      <name x="16" y="1235">to_send_Off_hook_7</name>
    </location>
    <location id="Callee.before_ref_f7" x="0" y="1462">
      <name x="16" y="1422">before_ref_f7</name>
    </location>
    <location id="Callee.to_receive_Disconnected_10" x="0" y="1581">
      <name x="16" y="1541">to_receive_Disconnected_10</name>
    </location>
    <location id="Callee.finished" x="0" y="629">
      <name x="16" y="589">finished</name>
    </location>
    <init ref="Callee.before_graph_f1"/>
    <transition>
      <source ref="Callee.before_graph_f1"/>
      <target ref="Callee.before_start"/>
      <label kind="synchronisation" x="102" y="17">graph_f1_begins?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="Callee.before_start"/>
      <target ref="Callee.after_outcome"/>
      <label kind="synchronisation" x="102" y="136">graph_f1_comes_to_start?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="238"/>
    </transition>
    <transition>
      <source ref="Callee.after_outcome"/>
      <target ref="Callee.before_busy_Busy"/>
      <label kind="synchronisation" x="102" y="255">graph_f1_chooses_busy_Busy?</label>
      <nail x="94" y="263"/>
      <nail x="-85" y="263"/>
      <nail x="-85" y="391"/>
    </transition>
    <transition>
      <source ref="Callee.after_outcome"/>
      <target ref="Callee.before_ring_Ring"/>
      <label kind="synchronisation" x="102" y="289">graph_f1_chooses_ring_Ring?</label>
      <nail x="94" y="297"/>
      <nail x="-136" y="297"/>
      <nail x="-136" y="714"/>
    </transition>
    <transition>
      <source ref="Callee.before_busy_Busy"/>
      <target ref="Callee.before_done_end"/>
      <label kind="synchronisation" x="102" y="408">graph_f1_comes_to_busy_Busy?</label>
      <nail x="94" y="416"/>
      <nail x="-102" y="416"/>
      <nail x="-102" y="510"/>
    </transition>
    <transition>
      <source ref="Callee.before_ring_Ring"/>
      <target ref="Callee.before_ref_f5"/>
      <label kind="synchronisation" x="102" y="731">graph_f1_comes_to_ring_Ring?</label>
      <nail x="94" y="739"/>
      <nail x="-153" y="739"/>
      <nail x="-153" y="833"/>
    </transition>
    <transition>
      <source ref="Callee.before_ref_f5"/>
      <target ref="Callee.to_receive_Ring_5"/>
      <label kind="synchronisation" x="102" y="850">ref_f5_begins?</label>
      <nail x="94" y="858"/>
      <nail x="-170" y="858"/>
      <nail x="-170" y="952"/>
    </transition>
    <transition>
      <source ref="Callee.before_ref_f6"/>
      <target ref="Callee.to_send_Off_hook_7"/>
      <label kind="synchronisation" x="102" y="1173">ref_f6_begins?</label>
      <nail x="94" y="1181"/>
      <nail x="-204" y="1181"/>
      <nail x="-204" y="1275"/>
    </transition>
    <transition>
      <source ref="Callee.before_ref_f7"/>
      <target ref="Callee.to_receive_Disconnected_10"/>
      <label kind="synchronisation" x="102" y="1479">ref_f7_begins?</label>
      <nail x="94" y="1487"/>
      <nail x="-34" y="1487"/>
      <nail x="-34" y="1581"/>
    </transition>
    <transition>
      <source ref="Callee.before_done_end"/>
      <target ref="Callee.finished"/>
      <label kind="synchronisation" x="102" y="527">graph_f1_comes_to_done_end?</label>
      <nail x="94" y="535"/>
      <nail x="-119" y="535"/>
      <nail x="-119" y="629"/>
    </transition>
    <transition>
      <source ref="Callee.to_receive_Ring_5"/>
      <target ref="Callee.before_ref_f6"/>
      <label kind="guard" x="102" y="969">running() &amp;&amp;
Ring_5_under_way</label>
      <label kind="synchronisation" x="102" y="1003">hurry!</label>
      <label kind="assignment" x="102" y="1020">Ring_5_under_way = false,
Callee_at = Callee_before_ref_f6</label>
      <label kind="comments" x="102" y="1054">Switch -&gt; Callee: message 5 `ring`</label>
      <nail x="94" y="977"/>
      <nail x="-187" y="977"/>
      <nail x="-187" y="1156"/>
    </transition>
    <transition>
      <source ref="Callee.to_send_Off_hook_7"/>
      <target ref="Callee.before_ref_f7"/>
      <label kind="guard" x="102" y="1292">running()</label>
      <label kind="synchronisation" x="102" y="1309">hurry!</label>
      <label kind="assignment" x="102" y="1326">Off_hook_7_under_way = true,
Callee_at = Callee_before_ref_f7</label>
      <label kind="comments" x="102" y="1360">Callee: sends message 7 `off_hook` to Switch</label>
      <nail x="94" y="1300"/>
      <nail x="-221" y="1300"/>
      <nail x="-221" y="1462"/>
    </transition>
    <transition>
      <source ref="Callee.to_receive_Disconnected_10"/>
      <target ref="Callee.before_done_end"/>
      <label kind="guard" x="102" y="1598">running() &amp;&amp;
Disconnected_10_under_way</label>
      <label kind="synchronisation" x="102" y="1632">hurry!</label>
      <label kind="assignment" x="102" y="1649">Disconnected_10_under_way = false,
Callee_at = Callee_before_done_end</label>
      <label kind="comments" x="102" y="1683">Switch -&gt; Callee: message 10 `disconnected`</label>
      <nail x="94" y="1606"/>
      <nail x="-102" y="1606"/>
      <nail x="-102" y="510"/>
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
      <label kind="assignment" x="102" y="51">run_phase = phase_running</label>
      <label kind="comments" x="102" y="68">The inputs get their values.</label>
      <nail x="94" y="25"/>
      <nail x="51" y="42"/>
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
