#pragma once

#include "CoreMinimal.h"
#include "PassbyCore/passby_emitter.h"
#include "PassbyMovingSound.h"

#include <string>

#include "PassbyEmitter.generated.h"

class UPassbyProfile;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FPassbyUpdated, double, Ratio, double, Cents);

/**
 * Gives a moving sound the Doppler and the falloff that were designed in Passby.
 * Add it beside an actor's only Audio Component, or under one of several. With none, it works out the ratio for Wwise or FMOD.
 */
UCLASS(ClassGroup = Audio, meta = (BlueprintSpawnableComponent))
class PASSBY_API UPassbyEmitter : public UPassbyMovingSound
{
	GENERATED_BODY()

public:
	/** How motion bends the pitch. Without one, it is not shifted. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby")
	TObjectPtr<UPassbyProfile> Profile;

	/** Multiplies all speeds, as a shot's scale does. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby", meta = (ClampMin = "0"))
	double SpeedScale = 1;

	/** The speed of sound in m/s, such as 1481 under water. At 0 it is that of the Passby project. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby", meta = (ClampMin = "0"))
	double SoundSpeed = 0;

	/** The sound's pitch before the Doppler shift. Setting the Audio Component's Pitch Multiplier sets this too. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby")
	double BaseCents = 0;

	/** Switch this off if Wwise or FMOD plays the sound, and the actor's Audio Component is for something else. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Passby")
	bool bControlsAudio = true;

	/** The Doppler ratio, for the middleware's game parameter. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Passby")
	double Ratio = 1;

	/** The shift, on top of the base pitch. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Passby")
	double Cents = 0;

	/** There is a new ratio. */
	UPROPERTY(BlueprintAssignable, Category = "Passby")
	FPassbyUpdated OnUpdated;

	virtual void BeginPlay() override;
	virtual void ResetMotion() override;

protected:
	virtual UAudioComponent* FindAudio() override;
	virtual void Step(const passby::Frame& Frame) override;

private:
	passby::Emitter Emitter;
	float WrittenPitch = 1;

	// The live link knows each use of the emitter by a number, which is 0 until it has been told of it.
	uint32 LinkId = 0;
	std::string LinkName;
};
