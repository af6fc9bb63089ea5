<?xml version="1.0" encoding="UTF-8"?>
<XMI xmi.version="1.1" xmlns:UML="href://org.omg/UML/1.3">
  <XMI.header>
    <XMI.metamodel xmi.name="UML" xmi.version="1.3"/>
  </XMI.header>
  <XMI.content>
    <UML:Model xmi.id="model" name="AlternatingBit">
      <UML:Namespace.ownedElement>
        <UML:DataType xmi.id="int" name="int"/>
        <UML:Class xmi.id="Sender" name="Sender">
          <UML:Classifier.feature>
            <UML:Attribute xmi.id="Sender.bit" name="bit" type="int">
              <UML:Attribute.initialValue>
                <UML:Expression body="0"/>
              </UML:Attribute.initialValue>
            </UML:Attribute>
            <UML:Operation xmi.id="Sender.submit" name="submit"/>
            <UML:Operation xmi.id="Sender.ack" name="ack">
              <UML:BehavioralFeature.parameter>
                <UML:Parameter xmi.id="Sender.ack.acked" name="acked" kind="in" type="int"/>
              </UML:BehavioralFeature.parameter>
            </UML:Operation>
          </UML:Classifier.feature>
          <UML:Namespace.ownedElement>
            <UML:StateMachine xmi.id="Sender.machine" name="Sender" context="Sender">
              <UML:StateMachine.top>
                <UML:CompositeState xmi.id="Sender.top" name="TOP" isConcurrent="false">
                  <UML:CompositeState.subvertex>
                    <UML:Pseudostate xmi.id="Sender.start" kind="initial"/>
                    <UML:SimpleState xmi.id="Sender.Ready" name="Ready"/>
                    <UML:SimpleState xmi.id="Sender.Waiting" name="Waiting"/>
                  </UML:CompositeState.subvertex>
                </UML:CompositeState>
              </UML:StateMachine.top>
              <UML:StateMachine.transitions>
                <UML:Transition xmi.id="Sender.t1" source="Sender.start" target="Sender.Ready"/>
                <UML:Transition xmi.id="Sender.t2" source="Sender.Ready" target="Sender.Waiting">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Sender.t2.event" name="submit" operation="Sender.submit"/>
                  </UML:Transition.trigger>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Sender.t2.effect" name="Medium.carryData(bit)"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Sender.t3" source="Sender.Waiting" target="Sender.Waiting">
                  <UML:Transition.trigger>
                    <UML:TimeEvent xmi.id="Sender.t3.event">
                      <UML:TimeEvent.when>
                        <UML:TimeExpression body="3"/>
                      </UML:TimeEvent.when>
                    </UML:TimeEvent>
                  </UML:Transition.trigger>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Sender.t3.effect" name="Medium.carryData(bit)"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Sender.t4" source="Sender.Waiting" target="Sender.Ready">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Sender.t4.event" name="ack" operation="Sender.ack"/>
                  </UML:Transition.trigger>
                  <UML:Transition.guard>
                    <UML:Guard xmi.id="Sender.t4.guard">
                      <UML:Guard.expression>
                        <UML:BooleanExpression body="acked == bit"/>
                      </UML:Guard.expression>
                    </UML:Guard>
                  </UML:Transition.guard>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Sender.t4.effect" name="bit = 1 - bit"/>
                  </UML:Transition.effect>
                </UML:Transition>
              </UML:StateMachine.transitions>
            </UML:StateMachine>
          </UML:Namespace.ownedElement>
        </UML:Class>
        <UML:Class xmi.id="Medium" name="Medium">
          <UML:Classifier.feature>
            <UML:Operation xmi.id="Medium.carryData" name="carryData">
              <UML:BehavioralFeature.parameter>
                <UML:Parameter xmi.id="Medium.carryData.payload" name="payload" kind="in" type="int"/>
              </UML:BehavioralFeature.parameter>
            </UML:Operation>
            <UML:Operation xmi.id="Medium.carryAck" name="carryAck">
              <UML:BehavioralFeature.parameter>
                <UML:Parameter xmi.id="Medium.carryAck.payload" name="payload" kind="in" type="int"/>
              </UML:BehavioralFeature.parameter>
            </UML:Operation>
          </UML:Classifier.feature>
          <UML:Namespace.ownedElement>
            <UML:StateMachine xmi.id="Medium.machine" name="Medium" context="Medium">
              <UML:StateMachine.top>
                <UML:CompositeState xmi.id="Medium.top" name="TOP" isConcurrent="false">
                  <UML:CompositeState.subvertex>
                    <UML:Pseudostate xmi.id="Medium.start" kind="initial"/>
                    <UML:SimpleState xmi.id="Medium.Idle" name="Idle"/>
                  </UML:CompositeState.subvertex>
                </UML:CompositeState>
              </UML:StateMachine.top>
              <UML:StateMachine.transitions>
                <UML:Transition xmi.id="Medium.t1" source="Medium.start" target="Medium.Idle"/>
                <UML:Transition xmi.id="Medium.t2" source="Medium.Idle" target="Medium.Idle">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Medium.t2.event" name="carryData" operation="Medium.carryData"/>
                  </UML:Transition.trigger>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Medium.t2.effect" name="Receiver.data(payload)"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Medium.t3" source="Medium.Idle" target="Medium.Idle">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Medium.t3.event" name="carryData" operation="Medium.carryData"/>
                  </UML:Transition.trigger>
                </UML:Transition>
                <UML:Transition xmi.id="Medium.t4" source="Medium.Idle" target="Medium.Idle">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Medium.t4.event" name="carryAck" operation="Medium.carryAck"/>
                  </UML:Transition.trigger>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Medium.t4.effect" name="Sender.ack(payload)"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Medium.t5" source="Medium.Idle" target="Medium.Idle">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Medium.t5.event" name="carryAck" operation="Medium.carryAck"/>
                  </UML:Transition.trigger>
                </UML:Transition>
              </UML:StateMachine.transitions>
            </UML:StateMachine>
          </UML:Namespace.ownedElement>
        </UML:Class>
        <UML:Class xmi.id="Receiver" name="Receiver">
          <UML:Classifier.feature>
            <UML:Attribute xmi.id="Receiver.expected" name="expected" type="int">
              <UML:Attribute.initialValue>
                <UML:Expression body="0"/>
              </UML:Attribute.initialValue>
            </UML:Attribute>
            <UML:Operation xmi.id="Receiver.data" name="data">
              <UML:BehavioralFeature.parameter>
                <UML:Parameter xmi.id="Receiver.data.got" name="got" kind="in" type="int"/>
              </UML:BehavioralFeature.parameter>
            </UML:Operation>
          </UML:Classifier.feature>
          <UML:Namespace.ownedElement>
            <UML:StateMachine xmi.id="Receiver.machine" name="Receiver" context="Receiver">
              <UML:StateMachine.top>
                <UML:CompositeState xmi.id="Receiver.top" name="TOP" isConcurrent="false">
                  <UML:CompositeState.subvertex>
                    <UML:Pseudostate xmi.id="Receiver.start" kind="initial"/>
                    <UML:SimpleState xmi.id="Receiver.Listening" name="Listening"/>
                    <UML:Pseudostate xmi.id="Receiver.IsNew" name="IsNew" kind="branch"/>
                    <UML:SimpleState xmi.id="Receiver.Delivering" name="Delivering"/>
                  </UML:CompositeState.subvertex>
                </UML:CompositeState>
              </UML:StateMachine.top>
              <UML:StateMachine.transitions>
                <UML:Transition xmi.id="Receiver.t1" source="Receiver.start" target="Receiver.Listening"/>
                <UML:Transition xmi.id="Receiver.t2" source="Receiver.Listening" target="Receiver.IsNew">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Receiver.t2.event" name="data" operation="Receiver.data"/>
                  </UML:Transition.trigger>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Receiver.t2.effect" name="Medium.carryAck(got)"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Receiver.t3" source="Receiver.IsNew" target="Receiver.Delivering">
                  <UML:Transition.guard>
                    <UML:Guard xmi.id="Receiver.t3.guard">
                      <UML:Guard.expression>
                        <UML:BooleanExpression body="got == expected"/>
                      </UML:Guard.expression>
                    </UML:Guard>
                  </UML:Transition.guard>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Receiver.t3.effect" name="expected = 1 - expected"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Receiver.t4" source="Receiver.IsNew" target="Receiver.Listening">
                  <UML:Transition.guard>
                    <UML:Guard xmi.id="Receiver.t4.guard">
                      <UML:Guard.expression>
                        <UML:BooleanExpression body="else"/>
                      </UML:Guard.expression>
                    </UML:Guard>
                  </UML:Transition.guard>
                </UML:Transition>
                <UML:Transition xmi.id="Receiver.t5" source="Receiver.Delivering" target="Receiver.Listening"/>
              </UML:StateMachine.transitions>
            </UML:StateMachine>
          </UML:Namespace.ownedElement>
        </UML:Class>
        <UML:Comment xmi.id="Sender.note1" name="prop { ready }" annotatedElement="Sender.Ready"/>
        <UML:Comment xmi.id="Sender.note2" name="prop { waiting }" annotatedElement="Sender.Waiting"/>
        <UML:Comment xmi.id="Sender.note3" name="prop { in_step: AG (ready -&gt; bit == Receiver.expected); can_recover: AG (waiting -&gt; EF ready) }" annotatedElement="Sender"/>
        <UML:Comment xmi.id="Medium.note1" name="Of the two transitions on each event, the second loses the message." annotatedElement="Medium"/>
        <UML:Comment xmi.id="Receiver.note1" name="prop { delivering }" annotatedElement="Receiver.Delivering"/>
        <UML:Comment xmi.id="Receiver.note2" name="prop { delivers: EF delivering }" annotatedElement="Receiver"/>
      </UML:Namespace.ownedElement>
    </UML:Model>
  </XMI.content>
</XMI>
