<?xml version="1.0" encoding="UTF-8"?>
<XMI xmi.version="1.1" xmlns:UML="href://org.omg/UML/1.3">
  <XMI.header>
    <XMI.metamodel xmi.name="UML" xmi.version="1.3"/>
  </XMI.header>
  <XMI.content>
    <UML:Model xmi.id="model" name="CoffeeMachine">
      <UML:Namespace.ownedElement>
        <UML:DataType xmi.id="int" name="int"/>
        <UML:Class xmi.id="Panel" name="Panel">
          <UML:Classifier.feature>
            <UML:Operation xmi.id="Panel.coin" name="coin"/>
            <UML:Operation xmi.id="Panel.done" name="done"/>
          </UML:Classifier.feature>
          <UML:Namespace.ownedElement>
            <UML:StateMachine xmi.id="Panel.machine" name="Panel" context="Panel">
              <UML:StateMachine.top>
                <UML:CompositeState xmi.id="Panel.top" name="TOP" isConcurrent="false">
                  <UML:CompositeState.subvertex>
                    <UML:Pseudostate xmi.id="Panel.start" kind="initial"/>
                    <UML:SimpleState xmi.id="Panel.Idle" name="Idle"/>
                    <UML:SimpleState xmi.id="Panel.Busy" name="Busy"/>
                  </UML:CompositeState.subvertex>
                </UML:CompositeState>
              </UML:StateMachine.top>
              <UML:StateMachine.transitions>
                <UML:Transition xmi.id="Panel.t1" source="Panel.start" target="Panel.Idle"/>
                <UML:Transition xmi.id="Panel.t2" source="Panel.Idle" target="Panel.Busy">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Panel.t2.event" name="coin" operation="Panel.coin"/>
                  </UML:Transition.trigger>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Panel.t2.effect" name="Brewer.brew()"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Panel.t3" source="Panel.Busy" target="Panel.Idle">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Panel.t3.event" name="done" operation="Panel.done"/>
                  </UML:Transition.trigger>
                </UML:Transition>
              </UML:StateMachine.transitions>
            </UML:StateMachine>
          </UML:Namespace.ownedElement>
        </UML:Class>
        <UML:Class xmi.id="Brewer" name="Brewer">
          <UML:Classifier.feature>
            <UML:Attribute xmi.id="Brewer.cups" name="cups" type="int">
              <UML:Attribute.initialValue>
                <UML:Expression body="0"/>
              </UML:Attribute.initialValue>
            </UML:Attribute>
            <UML:Operation xmi.id="Brewer.brew" name="brew"/>
            <UML:Operation xmi.id="Brewer.refill" name="refill"/>
          </UML:Classifier.feature>
          <UML:Namespace.ownedElement>
            <UML:StateMachine xmi.id="Brewer.machine" name="Brewer" context="Brewer">
              <UML:StateMachine.top>
                <UML:CompositeState xmi.id="Brewer.top" name="TOP" isConcurrent="false">
                  <UML:CompositeState.subvertex>
                    <UML:Pseudostate xmi.id="Brewer.start" kind="initial"/>
                    <UML:SimpleState xmi.id="Brewer.Ready" name="Ready"/>
                    <UML:SimpleState xmi.id="Brewer.Pouring" name="Pouring"/>
                    <UML:SimpleState xmi.id="Brewer.Empty" name="Empty"/>
                  </UML:CompositeState.subvertex>
                </UML:CompositeState>
              </UML:StateMachine.top>
              <UML:StateMachine.transitions>
                <UML:Transition xmi.id="Brewer.t1" source="Brewer.start" target="Brewer.Ready"/>
                <UML:Transition xmi.id="Brewer.t2" source="Brewer.Ready" target="Brewer.Pouring">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Brewer.t2.event" name="brew" operation="Brewer.brew"/>
                  </UML:Transition.trigger>
                  <UML:Transition.guard>
                    <UML:Guard xmi.id="Brewer.t2.guard">
                      <UML:Guard.expression>
                        <UML:BooleanExpression body="cups &gt; 0"/>
                      </UML:Guard.expression>
                    </UML:Guard>
                  </UML:Transition.guard>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Brewer.t2.effect" name="cups--"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Brewer.t3" source="Brewer.Ready" target="Brewer.Empty">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Brewer.t3.event" name="brew" operation="Brewer.brew"/>
                  </UML:Transition.trigger>
                  <UML:Transition.guard>
                    <UML:Guard xmi.id="Brewer.t3.guard">
                      <UML:Guard.expression>
                        <UML:BooleanExpression body="cups == 0"/>
                      </UML:Guard.expression>
                    </UML:Guard>
                  </UML:Transition.guard>
                </UML:Transition>
                <UML:Transition xmi.id="Brewer.t4" source="Brewer.Pouring" target="Brewer.Ready">
                  <UML:Transition.trigger>
                    <UML:TimeEvent xmi.id="Brewer.t4.event">
                      <UML:TimeEvent.when>
                        <UML:TimeExpression body="20 s"/>
                      </UML:TimeEvent.when>
                    </UML:TimeEvent>
                  </UML:Transition.trigger>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Brewer.t4.effect" name="Panel.done()"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Brewer.t5" source="Brewer.Empty" target="Brewer.Ready">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Brewer.t5.event" name="refill" operation="Brewer.refill"/>
                  </UML:Transition.trigger>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Brewer.t5.effect" name="cups = 2"/>
                  </UML:Transition.effect>
                </UML:Transition>
                <UML:Transition xmi.id="Brewer.t6" source="Brewer.Ready" target="Brewer.Ready">
                  <UML:Transition.trigger>
                    <UML:CallEvent xmi.id="Brewer.t6.event" name="refill" operation="Brewer.refill"/>
                  </UML:Transition.trigger>
                  <UML:Transition.guard>
                    <UML:Guard xmi.id="Brewer.t6.guard">
                      <UML:Guard.expression>
                        <UML:BooleanExpression body="cups == 0"/>
                      </UML:Guard.expression>
                    </UML:Guard>
                  </UML:Transition.guard>
                  <UML:Transition.effect>
                    <UML:UninterpretedAction xmi.id="Brewer.t6.effect" name="cups = 2"/>
                  </UML:Transition.effect>
                </UML:Transition>
              </UML:StateMachine.transitions>
            </UML:StateMachine>
          </UML:Namespace.ownedElement>
        </UML:Class>
      </UML:Namespace.ownedElement>
    </UML:Model>
  </XMI.content>
</XMI>
